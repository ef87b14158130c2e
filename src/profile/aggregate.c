#include "profile/aggregate.h"

#include <math.h>

void aggregate_begin(struct aggregate *aggregate, bool is_cvar, bool is_bounded, int first_rank)
{
    *aggregate = (struct aggregate){.is_cvar = is_cvar,
                                    .is_bounded = is_bounded,
                                    .first_rank = first_rank,
                                    .next_rank = first_rank,
                                    .values.is_bounded = is_bounded,
                                    .failures.is_bounded = is_bounded};
}

void aggregate_skip_to(struct aggregate *aggregate, int rank, struct arena *arena)
{
    static const struct {
        char form, text[sizeof "these ranks did not report it"];
    } silence = {FORM_ERROR, "these ranks did not report it"};
    if (aggregate->next_rank >= rank)
        return;
    struct holders holders = holders_in(&(struct range){aggregate->next_rank, rank - 1});
    groups_add(&aggregate->failures, (struct bytes){&silence.form, sizeof silence}, &holders,
               arena);
    aggregate->next_rank = rank;
}

void aggregate_add(struct aggregate *aggregate, struct range ranks, struct bytes encoded,
                   struct arena *arena)
{
    aggregate_skip_to(aggregate, ranks.first, arena);
    aggregate->next_rank = ranks.last + 1;
    struct holders holders = holders_in(&ranks);
    struct reading reading = reading_of(encoded);
    if (reading.form == FORM_ERROR) {
        groups_add(&aggregate->failures, encoded, &holders, arena);
        return;
    }
    aggregate->has_value = true;
    if (!aggregate->is_cvar)
        statistics_add(&aggregate->statistics, reading, holders.count, arena);
    double total = !aggregate->is_cvar && aggregate->is_bounded ? reading_total(reading) : NAN;
    if (!isnan(total))
        distribution_add(&aggregate->distribution, total, ranks, arena);
    else if (aggregate->is_cvar || aggregate->is_bounded)
        groups_add(&aggregate->values, encoded, &holders, arena);
}

void aggregate_put(struct buffer *buffer, const struct aggregate *aggregate)
{
    buffer_put_int(buffer, aggregate->first_rank);
    buffer_put_int(buffer, aggregate->next_rank);
    buffer_put_number(buffer, aggregate->has_value);
    statistics_put(buffer, &aggregate->statistics);
    distribution_put(buffer, &aggregate->distribution);
    groups_put(buffer, &aggregate->values);
    groups_put(buffer, &aggregate->failures);
}

void aggregate_merge(struct aggregate *aggregate, struct cursor *later, struct arena *arena)
{
    aggregate_skip_to(aggregate, cursor_int(later), arena);
    aggregate->next_rank = cursor_int(later);
    aggregate->has_value |= cursor_number(later) != 0;
    statistics_merge(&aggregate->statistics, later, arena);
    distribution_merge(&aggregate->distribution, later, arena);
    groups_merge(&aggregate->values, later, arena);
    groups_merge(&aggregate->failures, later, arena);
}
