/* A category remembers its members in the order in which they were first seen, ours before the
 * MPI library's. So none ever leaves or moves, though Open MPI drops some in MPI_Init. */
#include "mpit/api/catalog.h"
#include "mpit/api/mpit.h"
#include "mpit/api/state.h"
#include "mpit/registry/registry.h"

#include <limits.h>

/* Returns false when out of memory. Only the MPI library can name a member twice. */
static bool add_member(struct item *category, const struct item *member)
{
    struct member_list *members = &category->members[member->kind];
    for (int i = 0; category->pmpi_index >= 0 && i < members->count; i++)
        if (members->indices[i] == member->index)
            return true;
    int *grown = array_grow(members->indices, members->count, sizeof *grown);
    if (grown) {
        members->indices = grown;
        grown[members->count++] = member->index;
    }
    return grown != NULL;
}

static bool add_own_members(struct item *category, enum entry_kind kind)
{
    int *seen = &category->members[kind].own_seen;
    for (int count = registry_count(kind); *seen < count; ++*seen) {
        const struct registry_entry *own = registry_entry(kind, *seen);
        if (own->category != category->own)
            continue;
        const struct item *member = mpit_item_of_own(own);
        if (!member || !add_member(category, member))
            return false;
    }
    return true;
}

static int count_on_pmpi(int pmpi_category, enum entry_kind kind)
{
    int counts[ENTRY_ENUM] = {0};
    pmpi.T_category_get_info(pmpi_category, NULL, NULL, NULL, NULL, &counts[ENTRY_CVAR],
                             &counts[ENTRY_PVAR], &counts[ENTRY_CATEGORY]);
#if MPI_VERSION >= 4
    pmpi.T_category_get_num_events(pmpi_category, &counts[ENTRY_EVENT]);
#endif
    return counts[kind];
}

static bool add_pmpi_members(struct item *category, enum entry_kind kind)
{
    int (*const get_members[ENTRY_ENUM])(int, int, int *) = {
        [ENTRY_PVAR] = pmpi.T_category_get_pvars,
        [ENTRY_CVAR] = pmpi.T_category_get_cvars,
        [ENTRY_CATEGORY] = pmpi.T_category_get_categories,
#if MPI_VERSION >= 4
        [ENTRY_EVENT] = pmpi.T_category_get_events,
#endif
    };
    int count = count_on_pmpi(category->pmpi_index, kind);
    if (count <= 0)
        return true;
    int *on_pmpi = calloc((size_t)count, sizeof *on_pmpi);
    bool ok = on_pmpi != NULL;
    if (ok && get_members[kind](category->pmpi_index, count, on_pmpi) == MPI_SUCCESS)
        for (int i = 0; ok && i < count; i++) {
            const struct item *member = mpit_item_of_pmpi(kind, on_pmpi[i]);
            ok = !member || add_member(category, member);
        }
    free(on_pmpi);
    return ok;
}

/* Fills at most `room` indices, and counts them all. */
static int list_members(int cat_index, enum entry_kind kind, int room, int *indices, int *count)
{
    mpit_update_catalog(ENTRY_CATEGORY); /* the MPI library may have a category of the same name */
    struct item *category = mpit_item(ENTRY_CATEGORY, cat_index);
    if (!category)
        return MPI_T_ERR_INVALID_INDEX;
    if (room < 0 || (room > 0 && !indices) || !count)
        return MPI_T_ERR_INVALID;
    if ((category->own && !add_own_members(category, kind)) ||
        (category->pmpi_index >= 0 && !add_pmpi_members(category, kind)))
        return MPI_T_ERR_MEMORY;

    const struct member_list *members = &category->members[kind];
    *count = 0;
    for (int i = 0; i < members->count; i++)
        if (mpit_item(kind, members->indices[i]) && (*count)++ < room)
            indices[*count - 1] = members->indices[i];
    return MPI_SUCCESS;
}

int mpit_category_get_num(int *num_cat)
{
    return mpit_give_count(ENTRY_CATEGORY, num_cat);
}

int mpit_category_get_index(const char *name, int *cat_index)
{
    return mpit_give_index(ENTRY_CATEGORY, name, 0, cat_index);
}

int mpit_category_get_info(int cat_index, char *name, int *name_len, char *desc, int *desc_len,
                           int *num_cvars, int *num_pvars, int *num_categories)
{
    const struct item *category = mpit_item(ENTRY_CATEGORY, cat_index);
    if (!category)
        return MPI_T_ERR_INVALID_INDEX;
    mpit_give_string(name, name_len, category->name);
    mpit_give_string(desc, desc_len, category->description);

    int *const counts[] = {
        [ENTRY_PVAR] = num_pvars, [ENTRY_CVAR] = num_cvars, [ENTRY_CATEGORY] = num_categories};
    int status = MPI_SUCCESS;
    for (enum entry_kind kind = ENTRY_PVAR; status == MPI_SUCCESS && kind <= ENTRY_CATEGORY; kind++)
        if (counts[kind])
            status = list_members(cat_index, kind, 0, NULL, counts[kind]);
    return status;
}

int mpit_category_get_cvars(int cat_index, int len, int indices[])
{
    return list_members(cat_index, ENTRY_CVAR, len, indices, &(int){0});
}

int mpit_category_get_pvars(int cat_index, int len, int indices[])
{
    return list_members(cat_index, ENTRY_PVAR, len, indices, &(int){0});
}

int mpit_category_get_categories(int cat_index, int len, int indices[])
{
    return list_members(cat_index, ENTRY_CATEGORY, len, indices, &(int){0});
}

#if MPI_VERSION >= 4
int mpit_category_get_num_events(int cat_index, int *num_events)
{
    return list_members(cat_index, ENTRY_EVENT, 0, NULL, num_events);
}

int mpit_category_get_events(int cat_index, int len, int indices[])
{
    return list_members(cat_index, ENTRY_EVENT, len, indices, &(int){0});
}
#endif

int mpit_category_changed(int *update_number)
{
    if (!update_number)
        return MPI_T_ERR_INVALID;
    int on_pmpi = 0;
    if (mpit_reach_pmpi())
        pmpi.T_category_changed(&on_pmpi);
    long long stamp = on_pmpi;
    for (enum entry_kind kind = ENTRY_PVAR; kind < ENTRY_ENUM; kind++)
        stamp += registry_count(kind);
    *update_number = stamp < INT_MAX ? (int)stamp : INT_MAX;
    return MPI_SUCCESS;
}
