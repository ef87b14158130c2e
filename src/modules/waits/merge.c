#include "modules/waits/merge.h"

#include "common/array.h"
#include "common/cvar_names.h"
#include "profile/item_rows.h"
#include "profile/rank_values.h"
#include "record/transfer.h"

#include <sys/param.h>

/* In a large job, a rank tells only of a peer that has cost it that share of its time. */
static const double least_share_in_large_job = 0.05;

struct wait_reader {
    struct items items;
    struct table table;
    struct buffer *name;
    struct arena *arena;
};

static struct table_row *row_for(struct wait_reader *reader, const char *group)
{
    arena_check(reader->arena, !reader->name->has_failed);
    struct table_row *row = table_row_for(
        &reader->table, (struct table_key){"", group, buffer_bytes(reader->name)}, reader->arena);
    buffer_rewind(reader->name);
    return row;
}

/* NULL if the communicator is not known. */
static struct table_row *row_of_collective(struct wait_reader *reader, uint32_t comm,
                                           uint32_t function)
{
    const struct comm_item *item = item_at(reader->items, comm, ITEM_COMM);
    if (!item || item->size < 2 || !*item_text(reader->items, item->members))
        return NULL;
    buffer_put_string(reader->name, item_text(reader->items, function));
    buffer_put_string(reader->name, item_text(reader->items, item->members));
    item_put_comm(reader->name, reader->items, comm);
    return row_for(reader, GROUP_OF_COLLECTIVES);
}

/* A nonblocking one gets its row here too, since the rank that comes last never waits for it. */
static void add_collectives(struct wait_reader *reader)
{
    for (struct usage_walk walk = {.items = reader->items, .kind = ITEM_SITE};
         usage_walk_next(&walk);) {
        const struct usage_key key = walk.item->key;
        const char *function = item_text(reader->items, key.function);
        bool is_message = strcasestr(function, "send") || strcasestr(function, "recv") ||
                          strcasestr(function, "probe");
        struct table_row *row =
            key.comm && !is_message ? row_of_collective(reader, key.comm, key.function) : NULL;
        if (!row || call_kind_of(function) != CALL_COLLECTIVE)
            continue;
        row->figures[FIGURE_TIME].sum += walk.usage.nanoseconds;
        row->figures[FIGURE_SHORTEST_TIME].sum +=
            walk.usage.nanoseconds -
            transfer_leaves(walk.usage, walk.size_class, transfer_of_call(walk.usage, walk.usage));
    }
}

static void add_waits(struct wait_reader *reader, const struct rank_values *values)
{
    double least = values->job.ranks > DEFAULT_RANK_LIMIT
                       ? least_share_in_large_job * values->elapsed * 1e9
                       : 1;
    ITEMS_FOR_EACH(wait_item, wait, reader->items, ITEM_WAIT)
    {
        struct table_row *row = NULL;
        if (wait->function) {
            row = row_of_collective(reader, wait->comm, wait->function);
        } else if ((double)wait->nanoseconds >= least) {
            buffer_put_int(reader->name, values->rank);
            buffer_put_int(reader->name, wait->peer >= 0 && wait->peer < values->job.ranks
                                             ? (int)wait->peer
                                             : -1);
            row = row_for(reader, GROUP_OF_PAIRS);
        }
        if (row)
            row->figures[FIGURE_TIME].sum += wait->nanoseconds;
    }
}

static void read_rank(struct rank_values *values, const struct record_copy *record,
                      struct cursor *sampled, struct buffer *part)
{
    (void)sampled;
    struct wait_reader reader = {
        .items = record_copy_items(record), .name = part, .arena = values->arena};
    add_collectives(&reader);
    add_waits(&reader, values);
    double outside = values->elapsed - rank_values_seconds(values, "mpi_time");
    ARRAY_FOR_EACH(row, reader.table.rows, reader.table.count)
        row->figures[FIGURE_TIME_OUTSIDE].sum =
            outside > 0 ? (uint64_t)MIN(outside * 1e9, 0x1p62) : 0;
    table_put_of_rank(&reader.table, rank_values_owner(values), part, values->arena);
}

const struct module_merge waits_merge = {.name = "waits",
                                         .size = sizeof(struct table),
                                         .read = read_rank,
                                         .merge = table_merge,
                                         .encode = table_put};
