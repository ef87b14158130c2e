/* An enum's handle is the address of its choices: the registry's, or our copy of the MPI library's.
 */
#include "mpit/api/mpit.h"
#include "mpit/api/shared.h"
#include "mpit/registry/registry.h"

static struct pmpi_enum {
    struct pmpi_enum *next;
    struct choices choices;
} * pmpi_enums;

MPI_T_enum mpit_enum_of(const struct choices *choices)
{
    return choices ? (MPI_T_enum)choices : MPI_T_ENUM_NULL;
}

static bool read_from_pmpi(MPI_T_enum enumtype, struct choices *choices)
{
    char name[1024] = "";
    int count = 0, value;
    bool ok = pmpi.T_enum_get_info(enumtype, &count, name, &(int){sizeof name}) == MPI_SUCCESS &&
              choices_name(choices, name, "");
    for (int i = 0; ok && i < count; i++)
        if (pmpi.T_enum_get_item(enumtype, i, &value, name, &(int){sizeof name}) == MPI_SUCCESS)
            ok = choices_add(choices, name, value);
    return ok && choices->count > 0;
}

const struct choices *mpit_copy_pmpi_enum(MPI_T_enum enumtype)
{
    struct pmpi_enum *copy = enumtype != MPI_T_ENUM_NULL ? calloc(1, sizeof *copy) : NULL;
    if (!copy)
        return NULL;
    bool is_read = read_from_pmpi(enumtype, &copy->choices);
    struct pmpi_enum *known = is_read ? pmpi_enums : NULL;
    while (known && !choices_equal(&known->choices, &copy->choices))
        known = known->next;
    if (is_read && !known) {
        copy->next = pmpi_enums;
        pmpi_enums = copy;
        return &copy->choices;
    }
    choices_clear(&copy->choices);
    free(copy);
    return known ? &known->choices : NULL;
}

static const struct choices *find(MPI_T_enum enumtype)
{
    for (const struct pmpi_enum *known = pmpi_enums; known; known = known->next)
        if (mpit_enum_of(&known->choices) == enumtype)
            return &known->choices;
    for (int i = 0, count = registry_count(ENTRY_ENUM); i < count; i++) {
        const struct choices *own = &registry_entry(ENTRY_ENUM, i)->items;
        if (mpit_enum_of(own) == enumtype)
            return own;
    }
    return NULL;
}

int mpit_enum_get_info(MPI_T_enum enumtype, int *num, char *name, int *name_len)
{
    const struct choices *choices = find(enumtype);
    if (!choices)
        return MPI_T_ERR_INVALID_HANDLE;
    MPIT_GIVE(num, choices->count);
    mpit_give_string(name, name_len, choices->name);
    return MPI_SUCCESS;
}

int mpit_enum_get_item(MPI_T_enum enumtype, int index, int *value, char *name, int *name_len)
{
    const struct choices *choices = find(enumtype);
    if (!choices)
        return MPI_T_ERR_INVALID_HANDLE;
    if (index < 0 || index >= choices->count)
        return MPI_T_ERR_INVALID_INDEX;
    MPIT_GIVE(value, choices->items[index].value);
    mpit_give_string(name, name_len, choices->items[index].name);
    return MPI_SUCCESS;
}
