/* What performance variables there are. */
#include "mpit/api/catalog.h"
#include "mpit/api/mpit.h"

int mpit_pvar_get_num(int *num_pvar)
{
    return mpit_give_count(ENTRY_PVAR, num_pvar);
}

int mpit_pvar_get_index(const char *name, int var_class, int *pvar_index)
{
    return mpit_give_index(ENTRY_PVAR, name, var_class, pvar_index);
}

int mpit_pvar_get_info(int pvar_index, char *name, int *name_len, int *verbosity, int *var_class,
                       MPI_Datatype *datatype, MPI_T_enum *enumtype, char *desc, int *desc_len,
                       int *bind, int *readonly, int *continuous, int *atomic)
{
    const struct item *pvar = mpit_item(ENTRY_PVAR, pvar_index);
    if (!pvar)
        return MPI_T_ERR_INVALID_INDEX;
    mpit_give_string(name, name_len, pvar->name);
    mpit_give_string(desc, desc_len, pvar->description);
    MPIT_GIVE(verbosity, pvar->verbosity);
    MPIT_GIVE(var_class, pvar->var_class);
    MPIT_GIVE(datatype, pvar->datatype);
    MPIT_GIVE(enumtype, mpit_enum_of(pvar->choices));
    MPIT_GIVE(bind, pvar->bind);
    MPIT_GIVE(readonly, pvar->readonly);
    MPIT_GIVE(continuous, pvar->continuous);
    MPIT_GIVE(atomic, pvar->atomic);
    return MPI_SUCCESS;
}
