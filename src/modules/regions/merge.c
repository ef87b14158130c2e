#include "modules/regions/merge.h"

#include "common/array.h"
#include "profile/item_rows.h"
#include "profile/rank_values.h"

#include <sys/param.h>

/* By the regions' indices. A region has what those within it have. */
static struct usage *sum_sites(struct items items, struct arena *arena)
{
    struct usage *sums = arena_take(arena, MOST_REGION_ITEMS * sizeof *sums);
    for (struct usage_walk walk = {.items = items, .kind = ITEM_SITE}; usage_walk_next(&walk);)
        for (const struct region_item *region = item_at(items, walk.item->key.region, ITEM_REGION);
             region; region = item_before(items, region->parent, ITEM_REGION, region))
            usage_join(&sums[region->head.index % MOST_REGION_ITEMS], walk.usage);
    return sums;
}

struct region_reader {
    struct items items;
    uint64_t now;
    bool has_finalized;
    struct arena *arena;
};

static void add_region(struct table_row *row, const struct region_item *region, struct usage mpi,
                       const struct region_reader *reader)
{
    uint64_t open = reader->has_finalized ? (uint64_t)region_item_threads(region) : 0;
    row->figures[FIGURE_CALLS].sum += region->calls;
    table_row_add_cell(row, REGION_LEFT_OPEN, (struct usage){.calls = region->left_open + open},
                       reader->arena);
    table_row_add_cell(row, REGION_STRAY_ENDS, (struct usage){.calls = region->stray_ends},
                       reader->arena);
    if (!region_item_is_outermost(reader->items, region))
        return;
    uint64_t time = region_item_nanoseconds(region, reader->now);
    row->figures[FIGURE_TIME].sum += time;
    /* A call in a callback is also within another call. */
    row->figures[FIGURE_MPI_TIME].sum += MIN(mpi.nanoseconds, time);
    row->figures[FIGURE_USEFUL_TIME].sum += time - MIN(mpi.nanoseconds, time);
    table_row_add_cell(row, REGION_MPI, mpi, reader->arena);
}

static void read_rank(struct rank_values *values, const struct record_copy *record,
                      struct cursor *sampled, struct buffer *part)
{
    (void)sampled;
    const struct region_reader reader = {
        record_copy_items(record),
        (uint64_t)MIN(MAX(values->elapsed - values->paused, 0) * 1e9, 0x1p62), values->is_ending,
        values->arena};
    if (!item_next(reader.items, NULL, ITEM_REGION))
        return;
    const struct usage *sums = sum_sites(reader.items, reader.arena);
    struct table table = {0};
    ITEMS_FOR_EACH(region_item, region, reader.items, ITEM_REGION)
    {
        const char *name = item_text(reader.items, region->name);
        struct bytes key = {name, *name ? strlen(name) + 1 : 0};
        for (struct region_walk parents = {.items = reader.items, .next = region->parent};
             region_walk_next(&parents);)
            if (!*name || strcmp(parents.name, name) != 0)
                add_region(
                    table_row_for(&table, (struct table_key){parents.name, "", key}, reader.arena),
                    region, sums[region->head.index % MOST_REGION_ITEMS], &reader);
    }
    table_put_of_rank(&table, rank_values_owner(values), part, reader.arena);
}

const struct module_merge regions_merge = {.name = "regions",
                                           .size = sizeof(struct table),
                                           .read = read_rank,
                                           .merge = table_merge,
                                           .encode = table_put};
