/* One variable over the ranks of a profile. Neighbours that read alike share a run. In a condensed
 * profile, an aggregate takes the place of the runs once there are more than a few. */
#ifndef PVARIUM_PROFILE_MERGED_VARIABLE_H
#define PVARIUM_PROFILE_MERGED_VARIABLE_H

#include "profile/aggregate.h"
#include "record/variable.h"

#include <stdbool.h>

struct merged_variable {
    struct variable variable;
    bool is_used;                /* some rank has more than an idle zero */
    struct aggregate *aggregate; /* or NULL */
    struct run {
        struct range ranks;
        struct bytes reading;
    } * runs;
    int run_count;
};

/* The ranks of each must follow those that it has. */
void merged_variable_add(struct merged_variable *merged, struct run run, bool is_condensed,
                         struct arena *arena);
void merged_variable_merge(struct merged_variable *merged, struct cursor *later, bool is_condensed,
                           struct arena *arena);

/* Without the description. */
void merged_variable_put(struct buffer *buffer, const struct merged_variable *merged);

/* Over all `size` ranks of the job. */
void merged_variable_sum_up(const struct merged_variable *merged, int size, bool is_condensed,
                            struct aggregate *total, struct arena *arena);

#endif
