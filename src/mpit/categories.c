/* A category that both sides have, such as DIMS, lists our members and then the host's. */
#include "mpit/mpit.h"
#include "mpit/shared.h"
#include "mpit/state.h"

#include <limits.h>

/* Keeps the first `room` indices that are added, and counts them all. */
struct member_list {
    int *indices;
    int room, count;
};

static void add_member(struct member_list *list, int index)
{
    if (list->count < list->room)
        list->indices[list->count] = index;
    list->count++;
}

static int add_host_members(struct member_list *list, int host_category, enum registry_kind kind,
                            struct registry_span already_listed)
{
    int counts[REGISTRY_CATEGORIES + 1] = {0};
    int status =
        host.T_category_get_info(host_category, NULL, NULL, NULL, NULL, &counts[REGISTRY_CVARS],
                                 &counts[REGISTRY_PVARS], &counts[REGISTRY_CATEGORIES]);
    if (status != MPI_SUCCESS || counts[kind] == 0)
        return status;
    int *members = calloc((size_t)counts[kind], sizeof *members);
    if (!members)
        return MPI_T_ERR_MEMORY;

    int (*const get_members[])(int, int,
                               int *) = {[REGISTRY_PVARS] = host.T_category_get_pvars,
                                         [REGISTRY_CVARS] = host.T_category_get_cvars,
                                         [REGISTRY_CATEGORIES] = host.T_category_get_categories};
    status = get_members[kind](host_category, counts[kind], members);
    for (int i = 0; status == MPI_SUCCESS && i < counts[kind]; i++) {
        int merged = mpit_merged_index(kind, members[i]);
        int place = merged - already_listed.first;
        if (merged >= 0 && (place < 0 || place >= already_listed.count))
            add_member(list, merged);
    }
    free(members);
    return status;
}

static int list_members(struct member_list *list, int cat_index, enum registry_kind kind)
{
    struct index_entry entry = mpit_entry(REGISTRY_CATEGORIES, cat_index);
    if (entry.own < 0 && entry.host < 0)
        return MPI_T_ERR_INVALID_INDEX;
    if (list->room < 0 || (list->room > 0 && !list->indices))
        return MPI_T_ERR_INVALID;

    struct registry_span own = {0};
    if (entry.own >= 0)
        own = registry_members(entry.own, kind);
    for (int i = 0; i < own.count; i++)
        add_member(list, own.first + i);
    return entry.host >= 0 ? add_host_members(list, entry.host, kind, own) : MPI_SUCCESS;
}

int mpit_category_get_num(int *num_cat)
{
    return mpit_give_count(REGISTRY_CATEGORIES, num_cat);
}

int mpit_category_get_index(const char *name, int *cat_index)
{
    return mpit_give_index(REGISTRY_CATEGORIES, name, 0, cat_index);
}

int mpit_category_get_info(int cat_index, char *name, int *name_len, char *desc, int *desc_len,
                           int *num_cvars, int *num_pvars, int *num_categories)
{
    int *const counts[] = {[REGISTRY_PVARS] = num_pvars,
                           [REGISTRY_CVARS] = num_cvars,
                           [REGISTRY_CATEGORIES] = num_categories};
    for (enum registry_kind kind = REGISTRY_PVARS; kind <= REGISTRY_CATEGORIES; kind++) {
        struct member_list list = {0};
        int status = list_members(&list, cat_index, kind);
        if (status != MPI_SUCCESS)
            return status;
        MPIT_GIVE(counts[kind], list.count);
    }

    struct index_entry entry = mpit_entry(REGISTRY_CATEGORIES, cat_index);
    int unused;
    if (entry.own < 0)
        return host.T_category_get_info(entry.host, name, name_len, desc, desc_len, &unused,
                                        &unused, &unused);
    mpit_give_string(name, name_len, "%s", registry_category(entry.own)->name);
    mpit_give_string(desc, desc_len, "%s", registry_category(entry.own)->description);
    return MPI_SUCCESS;
}

int mpit_category_get_cvars(int cat_index, int len, int indices[])
{
    return list_members(&(struct member_list){indices, len, 0}, cat_index, REGISTRY_CVARS);
}

int mpit_category_get_pvars(int cat_index, int len, int indices[])
{
    return list_members(&(struct member_list){indices, len, 0}, cat_index, REGISTRY_PVARS);
}

int mpit_category_get_categories(int cat_index, int len, int indices[])
{
    return list_members(&(struct member_list){indices, len, 0}, cat_index, REGISTRY_CATEGORIES);
}

int mpit_category_changed(int *update_number)
{
    if (!update_number)
        return MPI_T_ERR_INVALID;
    int on_host = 0;
    if (mpit_has_host())
        host.T_category_changed(&on_host);
    if (__builtin_add_overflow(on_host, registry_count(REGISTRY_CATEGORIES), update_number))
        *update_number = INT_MAX;
    return MPI_SUCCESS;
}

#if MPI_VERSION >= 4
/* All events are the host's and keep their indices, so only the category needs translating. */
int mpit_category_get_num_events(int cat_index, int *num_events)
{
    struct index_entry entry = mpit_entry(REGISTRY_CATEGORIES, cat_index);
    if (entry.own < 0 && entry.host < 0)
        return MPI_T_ERR_INVALID_INDEX;
    if (!num_events)
        return MPI_T_ERR_INVALID;
    *num_events = 0;
    return entry.host >= 0 ? host.T_category_get_num_events(entry.host, num_events) : MPI_SUCCESS;
}

int mpit_category_get_events(int cat_index, int len, int indices[])
{
    int count = 0;
    int status = mpit_category_get_num_events(cat_index, &count);
    if (status != MPI_SUCCESS || count == 0 || len == 0)
        return status;
    if (len < 0 || !indices)
        return MPI_T_ERR_INVALID;
    return host.T_category_get_events(mpit_entry(REGISTRY_CATEGORIES, cat_index).host, len,
                                      indices);
}
#endif
