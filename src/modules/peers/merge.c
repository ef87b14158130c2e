#include "modules/peers/merge.h"

#include "common/array.h"
#include "common/cvar_names.h"
#include "modules/peers/slot.h"
#include "profile/rank_values.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

enum {
    /* Up to 256 hosts have a full matrix, and any number have room for a 27-point stencil. */
    CELLS_OF_FULL_MATRIX = 256 * 256,
    FEWEST_CELLS_KEPT = 32,
    /* Else a job in which all send to all would have the square of the limit. */
    PAIRS_PER_RANK_OF_LIMIT = 256
};

bool traffic_goes_by_host(int ranks, int rank_limit, int64_t pairs)
{
    return ranks > rank_limit || pairs > PAIRS_PER_RANK_OF_LIMIT * (int64_t)rank_limit;
}

void traffic_put_head(struct buffer *buffer, const struct traffic_part *part)
{
    buffer_put_int(buffer, part->hosts);
    buffer_put_number(buffer, part->is_cut);
}

void traffic_cell_put(struct buffer *buffer, struct traffic_cell cell)
{
    buffer_put_number(buffer, cell.flow);
    buffer_put_int(buffer, cell.from);
    buffer_put_int(buffer, cell.to);
    buffer_put_number(buffer, cell.count);
    buffer_put_number(buffer, cell.bytes);
}

static void take_cells(struct traffic_part *part, struct cursor *cursor, struct arena *arena)
{
    while (cursor_has_more(cursor)) {
        struct traffic_cell *cell = ARENA_APPEND(arena, part->cells, part->count);
        cell->flow = (enum flow)cursor_below(cursor, FLOWS);
        cell->from = cursor_below(cursor, INT_MAX);
        cell->to = cursor_int(cursor);
        cell->count = cursor_number(cursor);
        cell->bytes = cursor_number(cursor);
    }
}

static bool share_row(const struct traffic_cell *a, const struct traffic_cell *b)
{
    return a->flow == b->flow && a->from == b->from;
}

/* A row's sum of the lighter ones comes last. */
static int order_by_place(const void *left, const void *right)
{
    const struct traffic_cell *a = left, *b = right;
    if (!share_row(a, b))
        return a->flow != b->flow ? (int)a->flow - (int)b->flow : a->from - b->from;
    return ((unsigned)a->to > (unsigned)b->to) - ((unsigned)a->to < (unsigned)b->to);
}

static void add_cell(struct traffic_cell *sum, struct traffic_cell cell)
{
    sum->count += cell.count;
    sum->bytes += cell.bytes;
}

void traffic_tidy(struct traffic_part *part)
{
    if (part->count == 0)
        return;
    qsort(part->cells, (size_t)part->count, sizeof *part->cells, order_by_place);
    int last = 0;
    for (int i = 1; i < part->count; i++) {
        if (order_by_place(&part->cells[last], &part->cells[i]) == 0)
            add_cell(&part->cells[last], part->cells[i]);
        else
            part->cells[++last] = part->cells[i];
    }
    part->count = last + 1;
}

/* Of equal ones, first those that follow the sender, so that even traffic does not seem to go to 0.
 */
static int order_heaviest_first(const void *left, const void *right)
{
    const struct traffic_cell *a = left, *b = right;
    if (a->bytes != b->bytes)
        return a->bytes < b->bytes ? 1 : -1;
    if (a->count != b->count)
        return a->count < b->count ? 1 : -1;
    return (unsigned)a->to - (unsigned)a->from > (unsigned)b->to - (unsigned)b->from ? 1 : -1;
}

/* Leaves each row its `kept` cells with the most bytes, and the sum of the others if that is
 * wanted. Returns whether there were any others. */
static bool keep_heaviest(struct traffic_part *part, int kept, bool sums_others)
{
    traffic_tidy(part);
    int count = 0;
    bool has_others = false;
    for (int first = 0, length; first < part->count; first += length) {
        struct traffic_cell *row = &part->cells[first], others = {row->flow, row->from, 0, 0, 0};
        for (length = 1; first + length < part->count && share_row(row, &row[length]);)
            length++;
        if (length > kept)
            qsort(row, (size_t)length, sizeof *row, order_heaviest_first);
        for (int i = kept; i < length; i++, others.to--)
            add_cell(&others, row[i]);
        memmove(&part->cells[count], row, (size_t)MIN(length, kept) * sizeof *row);
        count += MIN(length, kept);
        if (length > kept && sums_others)
            part->cells[count++] = others;
        has_others |= length > kept;
    }
    part->count = count;
    return has_others;
}

static void encode(const void *merged, struct buffer *buffer)
{
    const struct traffic_part *part = merged;
    traffic_put_head(buffer, part);
    for (int i = 0; i < part->count; i++)
        traffic_cell_put(buffer, part->cells[i]);
}

static void merge(void *merged, struct cursor *later, struct arena *arena)
{
    struct traffic_part *part = merged;
    part->hosts = cursor_below(later, INT_MAX);
    part->is_cut |= cursor_number(later) != 0;
    take_cells(part, later, arena);
}

/* So that all rows together do not grow with the square of the hosts. */
static void bound(void *merged, bool is_condensed, struct arena *arena)
{
    (void)is_condensed, (void)arena;
    struct traffic_part *part = merged;
    if (part->hosts > 0)
        keep_heaviest(part, MAX(CELLS_OF_FULL_MATRIX / part->hosts, FEWEST_CELLS_KEPT), true);
}

static void take_slots(struct traffic_part *part, const struct peer_slot *slots, int count,
                       const struct rank_values *values)
{
    ARRAY_FOR_EACH(slot, slots, count)
        for (enum flow flow = 0; flow < FLOWS; flow++)
            if (slot->rank_plus_one - 1 < (uint64_t)values->job.ranks &&
                slot->peer.flows[flow].messages > 0)
                *ARENA_APPEND(values->arena, part->cells, part->count) = (struct traffic_cell){
                    flow, values->rank, (int)(slot->rank_plus_one - 1),
                    slot->peer.flows[flow].messages, slot->peer.flows[flow].bytes};
}

static void set_pvar_by_peer(struct rank_values *values, const struct traffic_part *part,
                             enum flow flow, bool is_bytes, struct buffer *scratch)
{
    const char *name = is_bytes ? traffic_flows[flow].bytes : traffic_flows[flow].counts;
    if (rank_values_find(values, name).count != values->job.ranks)
        return;
    buffer_rewind(scratch);
    reading_put_head(scratch, FORM_UNSIGNED, values->job.ranks);
    int next = 0;
    while (next < part->count && part->cells[next].flow < flow)
        next++;
    for (int rank = 0; rank < values->job.ranks; rank++) {
        bool has_cell =
            next < part->count && part->cells[next].flow == flow && part->cells[next].to == rank;
        const struct traffic_cell *cell =
            has_cell ? &part->cells[next++] : &(struct traffic_cell){0};
        reading_put_element(scratch, is_bytes ? cell->bytes : cell->count);
    }
    rank_values_set(values, name, scratch);
}

/* The sampled pvars by peer are older than the table. And a busy rank's total was read before its
 * histogram, whose sum it is said to be. */
static void update_pvars(struct rank_values *values, const struct traffic_part *part,
                         struct buffer *scratch)
{
    for (enum flow flow = 0; flow < FLOWS; flow++) {
        set_pvar_by_peer(values, part, flow, false, scratch);
        set_pvar_by_peer(values, part, flow, true, scratch);
    }
    struct reading sizes = rank_values_find(values, "message_sizes");
    uint64_t messages = 0;
    for (int i = 0; i < sizes.count; i++)
        messages += reading_next_bits(&sizes);
    buffer_rewind(scratch);
    reading_put_bits(scratch, FORM_UNSIGNED, messages);
    rank_values_set(values, "total_messages_sent", scratch);
    buffer_rewind(scratch);
}

static void read_rank(struct rank_values *values, const struct record_copy *record,
                      struct cursor *sampled, struct buffer *encoded)
{
    uint64_t offset = cursor_number(sampled);
    int slot_count = cursor_below(sampled, INT_MAX);
    bool has_ended = cursor_number(sampled);
    struct traffic_part part = {.hosts = cursor_below(sampled, values->job.ranks + 1)};
    take_cells(&part, sampled, values->arena);
    for (int i = 0; i < part.count; i++)
        cursor_require(sampled, part.cells[i].from < values->job.ranks && part.cells[i].to >= 0 &&
                                    part.cells[i].to < values->job.ranks);
    const struct peer_slot *slots =
        record_copy_at(record, offset, (uint64_t)slot_count * sizeof *slots);
    if (!cursor_require(sampled, slots != NULL))
        return;
    take_slots(&part, slots, slot_count, values);
    if (!has_ended) {
        traffic_tidy(&part);
        update_pvars(values, &part, encoded);
        part.is_cut =
            keep_heaviest(&part, MAX(rank_values_limit(values), DEFAULT_RANK_LIMIT), false);
    }
    encode(&part, encoded);
}

const struct module_merge peers_merge = {.name = "peers",
                                         .size = sizeof(struct traffic_part),
                                         .read = read_rank,
                                         .merge = merge,
                                         .encode = encode,
                                         .bound = bound};
