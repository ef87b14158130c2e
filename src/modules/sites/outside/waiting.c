#include "modules/sites/outside/waiting.h"

#include "common/array.h"
#include "common/hash.h"
#include "profile/dump/rows.h"
#include "profile/function_names.h"
#include "record/transfer.h"

#include <inttypes.h>
#include <limits.h>
#include <sys/param.h>

enum {
    KEY_SIZE = 128,
    LEAST_BYTES_UNBUFFERED = 256 << 10, /* MPI libraries may copy a smaller one and return */
    MOST_BYTES_PER_NANOSECOND = 50
};

struct key {
    char text[KEY_SIZE];
};

static struct bytes comm_of(const struct table_row *row)
{
    struct cursor name = cursor_over(row->key.name);
    cursor_bytes(&name);
    return cursor_bytes(&name);
}

static uint64_t comm_size_of(const struct table_row *row)
{
    struct cursor comm = cursor_over(comm_of(row));
    cursor_string(&comm);
    return (uint64_t)cursor_below(&comm, INT_MAX);
}

/* The ranks may call one collective from different places. */
static struct key key_of_like(const struct table_row *row, const struct table_cell *cell)
{
    struct bytes place =
        call_kind_of(row->key.group) == CALL_COLLECTIVE ? comm_of(row) : row->key.name;
    struct key key;
    text_append(&TEXT_IN(key.text), "%d %" PRIx64 " %s", cell->id,
                hash_add(HASH_START, place.data, place.size), row->key.group);
    return key;
}

static struct key key_of_messages(const struct table_cell *cell)
{
    struct key key;
    text_append(&TEXT_IN(key.text), "%d", cell->id);
    return key;
}

/* The end of a message that comes last shows what it needs. */
static bool has_seen_whole_message(const struct table_row *row, struct usage usage)
{
    return text_has_item("MPI_Send,MPI_Ssend,MPI_Recv", row->key.group) &&
           usage.shortest_bytes >= LEAST_BYTES_UNBUFFERED &&
           usage.shortest >= usage.shortest_bytes / MOST_BYTES_PER_NANOSECOND;
}

static void note(json_t *shortest, struct key key, struct usage usage)
{
    const json_t *known = json_object_get(shortest, key.text);
    json_int_t time = (json_int_t)(usage.shortest & INT64_MAX);
    if (time > 0 && (!known || time < json_integer_value(json_array_get(known, 0))))
        json_object_set_new_nocheck(
            shortest, key.text,
            json_pack("[I,I]", time, (json_int_t)(usage.shortest_bytes & INT64_MAX)));
}

static uint64_t transfer_by(const json_t *shortest, struct key key, struct usage usage)
{
    const json_t *known = json_object_get(shortest, key.text);
    struct usage like = {.shortest = (uint64_t)json_integer_value(json_array_get(known, 0)),
                         .shortest_bytes = (uint64_t)json_integer_value(json_array_get(known, 1))};
    return known ? transfer_of_call(usage, like) : UINT64_MAX;
}

/* Nothing bounds what files, windows or new communicators take. */
static uint64_t ceiling_of(const struct table_row *row, const struct table_cell *cell,
                           bool is_over_tcp)
{
    uint64_t ceiling = transfer_ceiling(
        cell->usage.sized_calls ? cell->usage.bytes / cell->usage.sized_calls : 0, is_over_tcp);
    if (call_kind_of(row->key.group) == CALL_WITH_PEER)
        return MAX(ceiling, transfer_ceiling(cell->usage.shortest_bytes, is_over_tcp));
    bool moves_data = call_kind_of(row->key.group) == CALL_COLLECTIVE && cell->id != SIZE_UNKNOWN &&
                      !function_is_about_files(row->key.group) && comm_size_of(row) > 0;
    return moves_data ? (uint64_t)MIN(2.0 * (double)ceiling * (double)comm_size_of(row), 0x1p62)
                      : UINT64_MAX;
}

void sites_settle_shortest(struct table *table, bool is_over_tcp)
{
    json_t *shortest = json_object();
    ARRAY_FOR_EACH(row, table->rows, table->count) {
        ARRAY_FOR_EACH(cell, row->cells, row->cell_count) {
            note(shortest, key_of_like(row, cell), cell->usage);
            if (has_seen_whole_message(row, cell->usage))
                note(shortest, key_of_messages(cell), cell->usage);
        }
    }
    ARRAY_FOR_EACH(row, table->rows, table->count) {
        ARRAY_FOR_EACH(cell, row->cells, row->cell_count) {
            uint64_t transfer = transfer_by(shortest, key_of_like(row, cell), cell->usage),
                     of_messages = call_kind_of(row->key.group) == CALL_WITH_PEER
                                       ? transfer_by(shortest, key_of_messages(cell), cell->usage)
                                       : UINT64_MAX,
                     ceiling = ceiling_of(row, cell, is_over_tcp);
            cell->usage.shortest = MIN(MIN(transfer, of_messages), ceiling);
        }
    }
    json_decref(shortest);
}

void site_add_waiting(const struct table_row *row, json_t *object)
{
    enum call_kind kind = call_kind_of(row->key.group);
    uint64_t waiting = 0, polling = 0;
    ARRAY_FOR_EACH(cell, row->cells, row->cell_count) {
        waiting += kind == CALL_NEVER_WAITS || kind == CALL_POLLS
                       ? cell->usage.in_polls
                       : transfer_leaves(cell->usage, (unsigned)cell->id, cell->usage.shortest);
        polling += cell->usage.between_polls;
    }
    json_set_seconds(object, "wait_seconds", MIN(waiting, row->figures[FIGURE_TIME].sum));
    if (polling > 0)
        json_set_seconds(object, "polling_seconds", polling);
}
