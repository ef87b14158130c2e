/* What control variables there are. */
#include "mpit/mpit.h"
#include "mpit/shared.h"
#include "registry/labels.h"

int mpit_cvar_get_num(int *num_cvar)
{
    return mpit_give_count(REGISTRY_CVARS, num_cvar);
}

int mpit_cvar_get_index(const char *name, int *cvar_index)
{
    return mpit_give_index(REGISTRY_CVARS, name, 0, cvar_index);
}

int mpit_cvar_get_info(int cvar_index, char *name, int *name_len, int *verbosity,
                       MPI_Datatype *datatype, MPI_T_enum *enumtype, char *desc, int *desc_len,
                       int *bind, int *scope)
{
    struct index_entry entry = mpit_entry(REGISTRY_CVARS, cvar_index);
    if (entry.own < 0 && entry.host < 0)
        return MPI_T_ERR_INVALID_INDEX;
    if (entry.own < 0)
        return host.T_cvar_get_info(entry.host, name, name_len, verbosity, datatype, enumtype, desc,
                                    desc_len, bind, scope);

    const struct cvar *cvar = registry_cvar(entry.own);
    mpit_give_string(name, name_len, "%s", cvar->name);
    mpit_give_string(desc, desc_len, "%s" LABEL_PROVIDER OWN_PROVIDER LABEL_END, cvar->description);
    MPIT_GIVE(verbosity, MPI_T_VERBOSITY_USER_BASIC);
    MPIT_GIVE(datatype, cvar->choices ? MPI_INT : MPI_CHAR);
    MPIT_GIVE(enumtype, mpit_enum_of(cvar->choices));
    MPIT_GIVE(bind, MPI_T_BIND_NO_OBJECT);
    MPIT_GIVE(scope, cvar->scope == CVAR_LOCAL ? MPI_T_SCOPE_LOCAL : MPI_T_SCOPE_ALL_EQ);
    return MPI_SUCCESS;
}
