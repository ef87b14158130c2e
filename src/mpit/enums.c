#include "mpit/mpit.h"
#include "mpit/shared.h"
#include "mpit/state.h"

MPI_T_enum mpit_enum_of(const struct choices *choices)
{
    return choices ? (MPI_T_enum)choices : MPI_T_ENUM_NULL;
}

static const struct choices *find_own(MPI_T_enum enumtype)
{
    for (int i = 0; i < registry_count(REGISTRY_CVARS); i++)
        if (mpit_enum_of(registry_cvar(i)->choices) == enumtype)
            return registry_cvar(i)->choices;
    return NULL;
}

int mpit_enum_get_info(MPI_T_enum enumtype, int *num, char *name, int *name_len)
{
    const struct choices *own = find_own(enumtype);
    if (own) {
        MPIT_GIVE(num, own->count);
        mpit_give_string(name, name_len, "%s", own->name);
        return MPI_SUCCESS;
    }
    if (enumtype == MPI_T_ENUM_NULL || !mpit_has_host())
        return MPI_T_ERR_INVALID_HANDLE;
    return host.T_enum_get_info(enumtype, num ? num : &(int){0}, name, name_len);
}

int mpit_enum_get_item(MPI_T_enum enumtype, int index, int *value, char *name, int *name_len)
{
    int count = 0;
    int status = mpit_enum_get_info(enumtype, &count, NULL, NULL);
    if (status != MPI_SUCCESS)
        return status;
    if (index < 0 || index >= count)
        return MPI_T_ERR_INVALID_INDEX;

    const struct choices *own = find_own(enumtype);
    if (!own)
        return host.T_enum_get_item(enumtype, index, value ? value : &(int){0}, name, name_len);
    MPIT_GIVE(value, index);
    mpit_give_string(name, name_len, "%s", own->items[index]);
    return MPI_SUCCESS;
}
