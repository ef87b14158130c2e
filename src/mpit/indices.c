#include "mpit/shared.h"
#include "mpit/state.h"

static struct index_map maps[REGISTRY_CATEGORIES + 1];

/* Only pvars have a class, and it is part of their identity. */
static int find_own(enum registry_kind kind, const char *name, int var_class)
{
    int own = registry_find(kind, name);
    if (own >= 0 && kind == REGISTRY_PVARS && mpit_class_of(registry_pvar(own)) != var_class)
        return -1;
    return own;
}

static int count_on_host(enum registry_kind kind)
{
    int count = 0;
    if (!mpit_has_host())
        return 0;
    if (kind == REGISTRY_PVARS)
        host.T_pvar_get_num(&count);
    else if (kind == REGISTRY_CVARS)
        host.T_cvar_get_num(&count);
    else
        host.T_category_get_num(&count);
    return count;
}

static int find_on_host(enum registry_kind kind, const char *name, int var_class)
{
    int index = -1, status;
    if (!mpit_has_host())
        return -1;
    if (kind == REGISTRY_PVARS)
        status = host.T_pvar_get_index(name, var_class, &index);
    else if (kind == REGISTRY_CVARS)
        status = host.T_cvar_get_index(name, &index);
    else
        status = host.T_category_get_index(name, &index);
    return status == MPI_SUCCESS ? index : -1;
}

static int find_own_twin(enum registry_kind kind, int host_index)
{
    char name[MPIT_NAME_SIZE] = "";
    int length = sizeof name, var_class = 0, unused;
    if (kind == REGISTRY_PVARS)
        host.T_pvar_get_info(host_index, name, &length, NULL, &var_class, NULL, NULL, NULL, NULL,
                             NULL, NULL, NULL, NULL);
    else if (kind == REGISTRY_CVARS)
        host.T_cvar_get_info(host_index, name, &length, NULL, NULL, NULL, NULL, NULL, NULL, NULL);
    else
        host.T_category_get_info(host_index, name, &length, NULL, NULL, &unused, &unused, &unused);
    return find_own(kind, name, var_class);
}

/* When memory runs out, the host's newest entries wait for a later call. */
static const struct index_map *updated_map(enum registry_kind kind)
{
    struct index_map *map = &maps[kind];
    map->own_count = registry_count(kind);
    int host_count = count_on_host(kind);
    while (map->host_count < host_count &&
           index_map_add_host(map, find_own_twin(kind, map->host_count)))
        continue;
    return map;
}

int mpit_give_count(enum registry_kind kind, int *count)
{
    if (!count)
        return MPI_T_ERR_INVALID;
    *count = index_map_count(updated_map(kind));
    return MPI_SUCCESS;
}

struct index_entry mpit_entry(enum registry_kind kind, int merged)
{
    return index_map_entry(updated_map(kind), merged);
}

int mpit_merged_index(enum registry_kind kind, int host_index)
{
    return index_map_from_host(updated_map(kind), host_index);
}

int mpit_give_index(enum registry_kind kind, const char *name, int var_class, int *merged)
{
    if (!name || !merged)
        return MPI_T_ERR_INVALID;
    int index = find_own(kind, name, var_class);
    if (index < 0)
        index = mpit_merged_index(kind, find_on_host(kind, name, var_class));
    if (index < 0)
        return MPI_T_ERR_INVALID_NAME;
    *merged = index;
    return MPI_SUCCESS;
}
