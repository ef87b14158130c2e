#include "modules/timeline/edges.h"

#include "include/pvarium.h"

#include <sys/param.h>

int timeline_level_for(uint64_t elapsed)
{
    int level = 0;
    while (elapsed / FINEST_STEP_NANOSECONDS >> level >= TIMELINE_BINS)
        level++;
    return level;
}

static bool is_receive(const char *function)
{
    return strstr(function, "ecv") && !strstr(function, "end");
}

uint64_t timeline_sum_bytes(struct items items)
{
    uint64_t bytes = 0;
    for (struct usage_walk walk = {.items = items, .kind = ITEM_SITE}; usage_walk_next(&walk);)
        if (walk.usage.bytes > 0 && !is_receive(item_text(items, walk.item->key.function)))
            bytes += walk.usage.bytes;
    return bytes;
}

static uint64_t nanoseconds_at(const struct timeline_present *present, uint64_t elapsed)
{
    return present->nanoseconds +
           activity_time_under_way(present->overlap, present->serial, present->origin + elapsed);
}

struct timeline_edge timeline_edge_at(const struct timeline_present *present, uint64_t number)
{
    return (struct timeline_edge){nanoseconds_at(present, number * FINEST_STEP_NANOSECONDS),
                                  present->bytes, number};
}

static struct timeline_edge find_edge(const struct timeline_edges *edges,
                                      const struct timeline_present *present, uint64_t number)
{
    const struct timeline_edge *slot = &edges->slots[number % TIMELINE_SLOTS];
    if (number == 0)
        return (struct timeline_edge){0};
    if (edges->origin != present->origin ||
        __atomic_load_n(&slot->number, __ATOMIC_ACQUIRE) != number)
        return timeline_edge_at(present, number);
    return (struct timeline_edge){pvarium_load(&slot->nanoseconds), pvarium_load(&slot->bytes),
                                  number};
}

/* It goes backwards, so that what a bin cannot hold goes to those before it. */
void timeline_fill_bins(const struct timeline_edges *edges, struct timeline_present present,
                        struct timeline_bins *bins)
{
    bins->level = timeline_level_for(present.elapsed);
    uint64_t step = (uint64_t)FINEST_STEP_NANOSECONDS << bins->level;
    bins->count = (int)(present.elapsed / step) + 1;
    struct timeline_edge end = {nanoseconds_at(&present, present.elapsed), present.bytes, 0};
    for (int i = bins->count - 1; i >= 0; i--) {
        struct timeline_edge start = find_edge(edges, &present, (uint64_t)i << bins->level);
        struct timeline_bin *bin = &bins->bins[i];
        bin->elapsed = MIN(step, present.elapsed - (uint64_t)i * step);
        bin->nanoseconds =
            MIN(end.nanoseconds - MIN(start.nanoseconds, end.nanoseconds), bin->elapsed);
        bin->bytes = end.bytes - MIN(start.bytes, end.bytes);
        bin->most_useful = bin->elapsed - bin->nanoseconds;
        end.nanoseconds -= bin->nanoseconds;
        end.bytes -= bin->bytes;
    }
}
