/* Who arrives last at a collective, judged by the time that each rank has spent in it. */
#ifndef PVARIUM_MODULES_WAITS_OUTSIDE_ARRIVALS_H
#define PVARIUM_MODULES_WAITS_OUTSIDE_ARRIVALS_H

#include "profile/table.h"

/* Of a row of GROUP_OF_COLLECTIVES, over all ranks. */
uint64_t arrivals_waiting(const struct table_row *row);

/* Empty if the ranks take turns. In a large job it is one of them. For the caller to clear. */
struct rangeset arrivals_last(const struct table_row *row);

struct wait_between {
    int rank, peer; /* the second is -1 if no one rank stands out */
    uint64_t nanoseconds;
};

/* Calls `add` for each rank and those that it has waited for. */
void arrivals_blame(const struct table_row *row,
                    void (*add)(struct wait_between wait, void *context), void *context);

#endif
