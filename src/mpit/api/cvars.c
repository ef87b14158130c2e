/* What control variables there are. */
#include "mpit/api/catalog.h"
#include "mpit/api/mpit.h"

int mpit_cvar_get_num(int *num_cvar)
{
    return mpit_give_count(ENTRY_CVAR, num_cvar);
}

int mpit_cvar_get_index(const char *name, int *cvar_index)
{
    return mpit_give_index(ENTRY_CVAR, name, 0, cvar_index);
}

int mpit_cvar_get_info(int cvar_index, char *name, int *name_len, int *verbosity,
                       MPI_Datatype *datatype, MPI_T_enum *enumtype, char *desc, int *desc_len,
                       int *bind, int *scope)
{
    const struct item *cvar = mpit_item(ENTRY_CVAR, cvar_index);
    if (!cvar)
        return MPI_T_ERR_INVALID_INDEX;
    mpit_give_string(name, name_len, cvar->name);
    mpit_give_string(desc, desc_len, cvar->description);
    MPIT_GIVE(verbosity, cvar->verbosity);
    MPIT_GIVE(datatype, cvar->datatype);
    MPIT_GIVE(enumtype, mpit_enum_of(cvar->choices));
    MPIT_GIVE(bind, cvar->bind);
    MPIT_GIVE(scope, cvar->scope);
    return MPI_SUCCESS;
}
