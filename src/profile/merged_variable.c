#include "profile/merged_variable.h"

#include "common/array.h"
#include "profile/rank_values.h"

enum {
    MOST_RUNS_IF_CONDENSED = 16
};

static void add_runs(struct aggregate *aggregate, const struct merged_variable *merged,
                     struct arena *arena)
{
    ARRAY_FOR_EACH(run, merged->runs, merged->run_count)
        aggregate_add(aggregate, run->ranks, run->reading, arena);
}

/* `next_rank` is the first that is to come. */
static void fold_runs(struct merged_variable *merged, int next_rank, struct arena *arena)
{
    if (!merged->aggregate) {
        merged->aggregate = arena_take(arena, sizeof *merged->aggregate);
        aggregate_begin(merged->aggregate, variable_is_cvar(&merged->variable), true,
                        merged->run_count > 0 ? merged->runs->ranks.first : next_rank);
    }
    add_runs(merged->aggregate, merged, arena);
    merged->run_count = 0;
}

void merged_variable_add(struct merged_variable *merged, struct run run, bool is_condensed,
                         struct arena *arena)
{
    struct run *last = merged->run_count > 0 ? &merged->runs[merged->run_count - 1] : NULL;
    if (merged->run_count > 0 && last->ranks.last + 1 == run.ranks.first &&
        bytes_equal(last->reading, run.reading)) {
        last->ranks.last = run.ranks.last;
        return;
    }
    merged->is_used = merged->is_used || !rank_value_is_idle(&merged->variable, run.reading);
    if (is_condensed && merged->run_count == MOST_RUNS_IF_CONDENSED)
        fold_runs(merged, run.ranks.first, arena);
    if (merged->aggregate)
        aggregate_add(merged->aggregate, run.ranks, run.reading, arena);
    else
        *ARENA_APPEND(arena, merged->runs, merged->run_count) =
            (struct run){run.ranks, arena_copy(arena, run.reading)};
}

void merged_variable_put(struct buffer *buffer, const struct merged_variable *merged)
{
    buffer_put_int(buffer, merged->run_count);
    ARRAY_FOR_EACH(run, merged->runs, merged->run_count) {
        buffer_put_int(buffer, run->ranks.first);
        buffer_put_int(buffer, run->ranks.last);
        buffer_append(buffer, run->reading.data, run->reading.size);
    }
    buffer_put_number(buffer, merged->is_used);
    buffer_put_number(buffer, merged->aggregate != NULL);
    if (merged->aggregate)
        aggregate_put(buffer, merged->aggregate);
}

void merged_variable_merge(struct merged_variable *merged, struct cursor *later, bool is_condensed,
                           struct arena *arena)
{
    for (int count = cursor_count(later); count > 0; count--) {
        int first = cursor_int(later), last = cursor_int(later);
        merged_variable_add(merged, (struct run){{first, last}, reading_take(later).encoded},
                            is_condensed, arena);
    }
    merged->is_used |= cursor_number(later) != 0;
    if (cursor_number(later)) {
        fold_runs(merged, cursor_int(&(struct cursor){.rest = later->rest}), arena);
        aggregate_merge(merged->aggregate, later, arena);
    }
}

void merged_variable_sum_up(const struct merged_variable *merged, int size, bool is_condensed,
                            struct aggregate *total, struct arena *arena)
{
    aggregate_begin(total, variable_is_cvar(&merged->variable), is_condensed, 0);
    if (merged->aggregate) {
        struct buffer encoded = {0};
        aggregate_put(&encoded, merged->aggregate);
        arena_check(arena, !encoded.has_failed);
        aggregate_merge(total, &(struct cursor){.rest = buffer_bytes(&encoded)}, arena);
        buffer_clear(&encoded);
    }
    add_runs(total, merged, arena);
    aggregate_skip_to(total, size, arena);
}
