/* What performance variables there are. */
#include "mpit/mpit.h"
#include "mpit/shared.h"
#include "registry/labels.h"

int mpit_class_of(const struct pvar *pvar)
{
    if (pvar->kind == PVAR_KIND_COUNTER)
        return MPI_T_PVAR_CLASS_COUNTER;
    return pvar->kind == PVAR_KIND_TIMER ? MPI_T_PVAR_CLASS_TIMER : MPI_T_PVAR_CLASS_GENERIC;
}

int mpit_pvar_get_num(int *num_pvar)
{
    return mpit_give_count(REGISTRY_PVARS, num_pvar);
}

int mpit_pvar_get_index(const char *name, int var_class, int *pvar_index)
{
    /* MPICH indexes a table with the class. On both hosts the classes lie between these two. */
    if (var_class < MPI_T_PVAR_CLASS_STATE || var_class > MPI_T_PVAR_CLASS_GENERIC)
        return MPI_T_ERR_INVALID_NAME;
    return mpit_give_index(REGISTRY_PVARS, name, var_class, pvar_index);
}

int mpit_pvar_get_info(int pvar_index, char *name, int *name_len, int *verbosity, int *var_class,
                       MPI_Datatype *datatype, MPI_T_enum *enumtype, char *desc, int *desc_len,
                       int *bind, int *readonly, int *continuous, int *atomic)
{
    struct index_entry entry = mpit_entry(REGISTRY_PVARS, pvar_index);
    if (entry.own < 0 && entry.host < 0)
        return MPI_T_ERR_INVALID_INDEX;
    if (entry.own < 0)
        return host.T_pvar_get_info(entry.host, name, name_len, verbosity, var_class, datatype,
                                    enumtype, desc, desc_len, bind, readonly, continuous, atomic);

    const struct pvar *pvar = registry_pvar(entry.own);
    mpit_give_string(name, name_len, "%s", pvar->name);
    mpit_give_string(desc, desc_len, "%s" LABEL_PROVIDER OWN_PROVIDER LABEL_UNIT "%s" LABEL_END,
                     pvar->description, pvar->unit);
    MPIT_GIVE(verbosity, MPI_T_VERBOSITY_USER_BASIC);
    MPIT_GIVE(var_class, mpit_class_of(pvar));
    const MPI_Datatype types[] = {[PVAR_KIND_COUNTER] = MPI_UNSIGNED_LONG_LONG,
                                  [PVAR_KIND_TIMER] = MPI_DOUBLE,
                                  [PVAR_KIND_INTEGER] = MPI_INT,
                                  [PVAR_KIND_TEXT] = MPI_CHAR};
    MPIT_GIVE(datatype, types[pvar->kind]);
    MPIT_GIVE(enumtype, MPI_T_ENUM_NULL);
    MPIT_GIVE(bind, MPI_T_BIND_NO_OBJECT);
    MPIT_GIVE(readonly, 1);
    MPIT_GIVE(continuous, pvar_is_continuous(pvar));
    MPIT_GIVE(atomic, 0);
    return MPI_SUCCESS;
}
