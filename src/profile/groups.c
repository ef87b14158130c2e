#include "profile/groups.h"

#include "common/hash.h"

/* A value may differ on every rank, so the search is not linear. NULL if there is no room. */
static struct value_group *group_for(struct groups *groups, struct bytes reading,
                                     struct arena *arena)
{
    int *link = NULL;
    uint64_t hash = hash_add(HASH_START, reading.data, reading.size);
    for (int at = 0; at < groups->count && (!link || *link > 0);
         at = *link, hash = hash << 1 | hash >> 63) {
        if (bytes_equal(groups->items[at].reading, reading))
            return &groups->items[at];
        link = &groups->items[at].next[hash >> 63];
    }
    if (groups->is_bounded && groups->count == GROUPS_MOST_IF_BOUNDED)
        return NULL;
    if (link)
        *link = groups->count;
    struct value_group *group = ARENA_APPEND(arena, groups->items, groups->count);
    group->reading = arena_copy(arena, reading);
    return group;
}

void groups_add(struct groups *groups, struct bytes reading, const struct holders *holders,
                struct arena *arena)
{
    struct value_group *group = group_for(groups, reading, arena);
    if (group)
        holders_add(&group->holders, holders, groups->is_bounded, arena);
}

void groups_put(struct buffer *buffer, const struct groups *groups)
{
    buffer_put_int(buffer, groups->count);
    for (int i = 0; i < groups->count; i++) {
        buffer_put_bytes(buffer, groups->items[i].reading);
        holders_put(buffer, &groups->items[i].holders);
    }
}

void groups_merge(struct groups *groups, struct cursor *others, struct arena *arena)
{
    for (int count = cursor_count(others); count > 0; count--) {
        struct bytes reading = cursor_bytes(others);
        struct holders holders = holders_take(others, arena);
        groups_add(groups, reading, &holders, arena);
    }
}
