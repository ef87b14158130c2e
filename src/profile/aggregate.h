/* What consecutive ranks say of one variable, taken together. If it is bounded, its size does not
 * follow the number of ranks. */
#ifndef PVARIUM_PROFILE_AGGREGATE_H
#define PVARIUM_PROFILE_AGGREGATE_H

#include "profile/distribution.h"
#include "profile/groups.h"
#include "profile/statistics.h"

#include <stdbool.h>
#include <sys/stat.h>

struct aggregate {
    bool is_cvar, is_bounded;
    int first_rank, next_rank; /* all between them are accounted for */
    bool has_value;
    struct statistics statistics;     /* of a pvar */
    struct distribution distribution; /* of its numbers or its arrays' totals, if it is bounded */
    struct groups values;             /* of a cvar, or of a bounded pvar that is no number */
    struct groups failures;
};

void aggregate_begin(struct aggregate *aggregate, bool is_cvar, bool is_bounded, int first_rank);

/* The ranks of each must follow those that it has. Any in between have not reported it. */
void aggregate_add(struct aggregate *aggregate, struct range ranks, struct bytes reading,
                   struct arena *arena);
void aggregate_merge(struct aggregate *aggregate, struct cursor *later, struct arena *arena);
void aggregate_skip_to(struct aggregate *aggregate, int rank, struct arena *arena);

/* It begins with the first rank, as an int. */
void aggregate_put(struct buffer *buffer, const struct aggregate *aggregate);

#endif
