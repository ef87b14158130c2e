#include "mpit/client/catalog.h"

#include "common/memory.h"

#include <stdlib.h>

int catalog_count(enum variable_kind kind)
{
    int count = 0;
    if (kind == VARIABLE_PVAR)
        PMPI_T_pvar_get_num(&count);
    else
        PMPI_T_cvar_get_num(&count);
    return count;
}

/* `sizes` are those of the name and the description. */
static bool get_info(struct described *it, int sizes[2], MPI_T_enum *enumtype)
{
    struct mpit_info *info = &it->info;
    char *name = it->texts, *description = name ? name + sizes[0] + 1 : NULL;
    MPI_Datatype datatype = MPI_DATATYPE_NULL;
    int is_continuous = 0;
    int status = info->is_cvar
                     ? PMPI_T_cvar_get_info(it->index, name, &sizes[0], NULL, &datatype, enumtype,
                                            description, &sizes[1], &info->bind, &info->scope)
                     : PMPI_T_pvar_get_info(it->index, name, &sizes[0], NULL, &info->var_class,
                                            &datatype, enumtype, description, &sizes[1],
                                            &info->bind, NULL, &is_continuous, NULL);
    info->name = name;
    info->description = description;
    info->type = DATATYPE_FIND(datatype);
    it->is_continuous = is_continuous;
    return status == MPI_SUCCESS;
}

static struct choices *read_choices(MPI_T_enum enumtype)
{
    int count = 0;
    if (enumtype == MPI_T_ENUM_NULL ||
        PMPI_T_enum_get_info(enumtype, &count, NULL, NULL) != MPI_SUCCESS)
        return NULL;
    struct choices *choices = memory_array(1, sizeof *choices);
    for (int i = 0; i < count; i++) {
        char name[256];
        int value, size = sizeof name;
        if (PMPI_T_enum_get_item(enumtype, i, &value, name, &size) == MPI_SUCCESS)
            memory_check(choices_add(choices, name, value));
    }
    return choices;
}

bool catalog_describe(enum variable_kind kind, int index, struct described *described)
{
    *described = (struct described){.index = index, .info.is_cvar = kind == VARIABLE_CVAR};
    int sizes[2] = {0};
    MPI_T_enum enumtype = MPI_T_ENUM_NULL;
    if (!get_info(described, sizes, &enumtype))
        return false;
    described->texts = memory_array((size_t)sizes[0] + (size_t)sizes[1] + 1, 1);
    if (!get_info(described, sizes, &enumtype)) {
        described_clear(described);
        return false;
    }
    described->info.choices = described->choices = read_choices(enumtype);
    translate_variable(&described->encoded, &described->info, (struct variable){0});
    struct cursor encoded = cursor_over(buffer_bytes(&described->encoded));
    memory_check(variable_decode(cursor_bytes(&encoded), &described->variable));
    return true;
}

bool catalog_find_cvar(const char *name, struct described *described)
{
    int index;
    return PMPI_T_cvar_get_index(name, &index) == MPI_SUCCESS &&
           catalog_describe(VARIABLE_CVAR, index, described);
}

void described_clear(struct described *described)
{
    if (described->choices)
        choices_clear(described->choices);
    free(described->choices);
    free(described->texts);
    buffer_clear(&described->encoded);
}
