#include "profile/holders.h"

#include <limits.h>

static void append(struct rangeset *set, struct range range, bool is_bounded, struct arena *arena)
{
    if (set->count > 0 && set->ranges[set->count - 1].last + 1 == range.first)
        set->ranges[set->count - 1].last = range.last;
    else if (!is_bounded || set->count < HOLDERS_MOST_RANGES)
        *ARENA_APPEND(arena, set->ranges, set->count) = range;
}

void holders_add(struct holders *holders, const struct holders *others, bool is_bounded,
                 struct arena *arena)
{
    struct rangeset earlier = {0}, *set = &holders->ranks;
    const struct rangeset *added = &others->ranks;
    /* Ranks mostly come in order, and then nothing has to move. */
    if (added->count > 0 && added->ranges->first < rangeset_last(set)) {
        earlier = *set;
        *set = (struct rangeset){0};
    }
    for (int i = 0, k = 0; i < earlier.count || k < added->count;) {
        bool is_earlier = k == added->count ||
                          (i < earlier.count && earlier.ranges[i].first < added->ranges[k].first);
        append(set, is_earlier ? earlier.ranges[i++] : added->ranges[k++], is_bounded, arena);
    }
    holders->count += others->count;
}

void holders_put(struct buffer *buffer, const struct holders *holders)
{
    buffer_put_int(buffer, holders->count);
    buffer_put_ranges(buffer, &holders->ranks);
}

struct holders holders_take(struct cursor *cursor, struct arena *arena)
{
    struct holders holders = {.count = cursor_int(cursor)};
    for (struct cursor ranges = cursor_over(cursor_bytes(cursor)); cursor_has_more(&ranges);)
        append(&holders.ranks, cursor_range(&ranges, INT_MAX), false, arena);
    return holders;
}
