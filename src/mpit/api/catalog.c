#include "mpit/api/catalog.h"

#include "mpit/api/state.h"
#include "mpit/registry/registry.h"

struct item_list {
    struct item **items;
    int count;
};

/* When memory runs out, the newest entries wait for a later call. */
static struct catalog {
    /* The last two are by their side's index. One that the MPI library cannot describe has NULL. */
    struct item_list all, of_own, of_pmpi;
} catalogs[ENTRY_ENUM];

static bool make_room(struct item_list *list)
{
    struct item **grown = array_grow(list->items, list->count, sizeof(struct item *));
    if (grown)
        list->items = grown;
    return grown != NULL;
}

static struct item *append(struct catalog *catalog, const struct item *model)
{
    struct item *item = make_room(&catalog->all) ? malloc(sizeof *item) : NULL;
    if (!item) {
        free(model->name);
        return NULL;
    }
    *item = *model;
    item->index = catalog->all.count;
    catalog->all.items[catalog->all.count++] = item;
    return item;
}

/* Only pvars have a class, and it is part of their identity. */
static bool is_named(const struct item *item, const char *name, int var_class)
{
    return item && !item->is_hidden && strcmp(item->name, name) == 0 &&
           (item->kind != ENTRY_PVAR || item->var_class == var_class);
}

static struct item *find_own(enum entry_kind kind, const char *name, int var_class)
{
    const struct registry_entry *own =
        registry_find(kind, name, kind == ENTRY_PVAR ? item_registry_class(var_class) : 0);
    const struct item_list *known = &catalogs[kind].of_own;
    return own && own->index < known->count ? known->items[own->index] : NULL;
}

static struct item *find_on_pmpi(enum entry_kind kind, const char *name, int var_class)
{
    const struct item_list *known = &catalogs[kind].of_pmpi;
    for (int i = 0; i < known->count; i++)
        if (is_named(known->items[i], name, var_class))
            return known->items[i];
    return NULL;
}

static struct item *add_own(struct registry_entry *own)
{
    struct item model = {.kind = own->kind, .own = own, .pmpi_index = -1};
    if (!item_describe_own(&model))
        return NULL;
    struct item *twin = find_on_pmpi(own->kind, model.name, model.var_class);
    if (twin && own->kind == ENTRY_CATEGORY) {
        free(model.name);
        twin->own = own;
        return twin;
    }
    struct item *item = append(&catalogs[own->kind], &model);
    if (item && twin)
        twin->is_hidden = true;
    return item;
}

static struct item *add_pmpi(enum entry_kind kind, int pmpi_index)
{
    struct item model = {.kind = kind, .pmpi_index = pmpi_index};
    if (!item_describe_pmpi(&model))
        return NULL;
    struct item *twin = find_own(kind, model.name, model.var_class);
    if (!twin)
        return append(&catalogs[kind], &model);
    free(model.name);
    if (kind == ENTRY_CATEGORY)
        twin->pmpi_index = pmpi_index;
    return twin;
}

static void update_own(enum entry_kind kind)
{
    struct item_list *known = &catalogs[kind].of_own;
    for (int count = registry_count(kind); known->count < count && make_room(known);
         known->count++) {
        known->items[known->count] = add_own(registry_entry(kind, known->count));
        if (!known->items[known->count])
            return;
    }
}

static int count_on_pmpi(enum entry_kind kind)
{
    int (*const get_num[ENTRY_ENUM])(int *) = {
        [ENTRY_PVAR] = pmpi.T_pvar_get_num,
        [ENTRY_CVAR] = pmpi.T_cvar_get_num,
        [ENTRY_CATEGORY] = pmpi.T_category_get_num,
#if MPI_VERSION >= 4
        [ENTRY_EVENT] = pmpi.T_event_get_num,
#endif
    };
    int count = 0;
    if (get_num[kind] && mpit_reach_pmpi())
        get_num[kind](&count);
    return count;
}

int mpit_update_catalog(enum entry_kind kind)
{
    update_own(kind);
    struct item_list *known = &catalogs[kind].of_pmpi;
    for (int count = count_on_pmpi(kind); known->count < count && make_room(known);)
        known->items[known->count++] = NULL;
    /* An index that was dead on the MPI library may have come to life. */
    for (int i = 0; mpit_reach_pmpi() && i < known->count; i++)
        if (!known->items[i])
            known->items[i] = add_pmpi(kind, i);
    return catalogs[kind].all.count;
}

static struct item *item_in(enum entry_kind kind, const struct item_list *list, int index)
{
    if (index >= list->count)
        update_own(kind);
    if (index >= list->count)
        mpit_update_catalog(kind);
    return index >= 0 && index < list->count ? list->items[index] : NULL;
}

struct item *mpit_item(enum entry_kind kind, int index)
{
    return item_in(kind, &catalogs[kind].all, index);
}

struct item *mpit_item_of_own(const struct registry_entry *own)
{
    return item_in(own->kind, &catalogs[own->kind].of_own, own->index);
}

struct item *mpit_item_of_pmpi(enum entry_kind kind, int pmpi_index)
{
    return item_in(kind, &catalogs[kind].of_pmpi, pmpi_index);
}

int mpit_give_count(enum entry_kind kind, int *count)
{
    if (!count)
        return MPI_T_ERR_INVALID;
    *count = mpit_update_catalog(kind);
    return MPI_SUCCESS;
}

int mpit_give_index(enum entry_kind kind, const char *name, int var_class, int *index)
{
    if (!name || !index)
        return MPI_T_ERR_INVALID;
    update_own(kind);
    const struct item *item = find_own(kind, name, var_class);
    if (!item) {
        mpit_update_catalog(kind);
        item = find_on_pmpi(kind, name, var_class);
    }
    if (!item)
        return MPI_T_ERR_INVALID_NAME;
    *index = item->index;
    return MPI_SUCCESS;
}
