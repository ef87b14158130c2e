#include "modules/timeline/merge.h"

#include "common/array.h"
#include "profile/rank_values.h"

#include <limits.h>
#include <sys/param.h>

enum {
    LEVELS = 40
};

static void add_bin(struct timeline_bin *sum, struct timeline_bin bin)
{
    sum->elapsed += bin.elapsed;
    sum->nanoseconds += bin.nanoseconds;
    sum->bytes += bin.bytes;
}

void timeline_widen(struct timeline_bins *bins, int level)
{
    for (; bins->level < level; bins->level++, bins->count = (bins->count + 1) / 2) {
        for (int i = 1; i < bins->count; i++) {
            add_bin(&bins->bins[i / 2], bins->bins[i]);
            bins->bins[i / 2].most_useful += bins->bins[i].most_useful;
            bins->bins[i] = (struct timeline_bin){0};
        }
    }
}

void timeline_add_bins(struct timeline_bins *sum, struct timeline_bins bins)
{
    timeline_widen(sum, bins.level);
    timeline_widen(&bins, sum->level);
    sum->count = MAX(sum->count, bins.count);
    for (int i = 0; i < bins.count; i++) {
        add_bin(&sum->bins[i], bins.bins[i]);
        sum->bins[i].most_useful = MAX(sum->bins[i].most_useful, bins.bins[i].most_useful);
    }
}

static void put_row(struct buffer *buffer, int row, const struct timeline_bins *bins)
{
    buffer_put_int(buffer, row);
    buffer_put_int(buffer, bins->level);
    buffer_put_int(buffer, bins->count);
    ARRAY_FOR_EACH(bin, bins->bins, bins->count) {
        buffer_put_number(buffer, bin->elapsed);
        buffer_put_number(buffer, bin->nanoseconds);
        buffer_put_number(buffer, bin->bytes);
        buffer_put_number(buffer, bin->most_useful);
    }
}

void timeline_put_of_rank(struct buffer *part, int rank, int ranks,
                          const struct timeline_bins *bins)
{
    buffer_put_int(part, ranks);
    put_row(part, rank / timeline_ranks_per_row(ranks), bins);
}

static void encode(const void *merged, struct buffer *buffer)
{
    const struct timeline_part *part = merged;
    buffer_put_int(buffer, part->ranks);
    for (int row = 0; row < TIMELINE_ROWS; row++)
        if (part->rows[row])
            put_row(buffer, row, part->rows[row]);
}

static void merge(void *merged, struct cursor *later, struct arena *arena)
{
    struct timeline_part *part = merged;
    part->ranks = cursor_below(later, INT_MAX);
    while (cursor_has_more(later)) {
        int row = cursor_below(later, TIMELINE_ROWS);
        struct timeline_bins bins = {.level = cursor_below(later, LEVELS)};
        bins.count = cursor_below(later, TIMELINE_BINS + 1);
        ARRAY_FOR_EACH(bin, bins.bins, bins.count) {
            bin->elapsed = cursor_number(later);
            bin->nanoseconds = cursor_number(later);
            bin->bytes = cursor_number(later);
            bin->most_useful = cursor_number(later);
        }
        if (!part->rows[row])
            part->rows[row] = arena_take(arena, sizeof bins);
        timeline_add_bins(part->rows[row], bins);
    }
}

static uint64_t to_nanoseconds(double seconds)
{
    return seconds > 0 ? (uint64_t)MIN(seconds * 1e9 + 0.5, 0x1p62) : 0;
}

static void read_rank(struct rank_values *values, const struct record_copy *record,
                      struct cursor *sampled, struct buffer *part)
{
    const struct timeline_edges *edges =
        record_copy_at(record, cursor_number(sampled), sizeof *edges);
    struct items items = record_copy_items(record);
    if (!cursor_require(sampled, edges != NULL) || items.count == 0)
        return;
    struct timeline_bins bins = {0};
    timeline_fill_bins(
        edges,
        (struct timeline_present){record->head->began, to_nanoseconds(values->elapsed),
                                  to_nanoseconds(rank_values_seconds(values, "mpi_time")),
                                  timeline_sum_bytes(items), record->overlap,
                                  record->is_in_call[0] ? record->calls : NULL},
        &bins);
    timeline_put_of_rank(part, values->rank, values->job.ranks, &bins);
}

const struct module_merge timeline_merge = {.name = "timeline",
                                            .size = sizeof(struct timeline_part),
                                            .read = read_rank,
                                            .merge = merge,
                                            .encode = encode};
