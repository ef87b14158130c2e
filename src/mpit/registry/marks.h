/* The values that the library's own thread keeps up for each handle: watermarks on a level, and
 * sums on a timer. It walks them without a lock. */
#ifndef PVARIUM_MPIT_REGISTRY_MARKS_H
#define PVARIUM_MPIT_REGISTRY_MARKS_H

#include "include/pvarium.h"

#include <stdatomic.h>
#include <stdbool.h>

/* Marks are reused and never freed, which is what makes the walk safe. */
struct mark {
    struct mark *next;
    atomic_bool is_taken;
    /* Twice the mark, plus 1 while it runs. Doubles that are not negative order as their bits do.
     */
    _Atomic uint64_t state;
    _Atomic uint64_t started_at; /* of a timer's, in nanoseconds */
};

/* Returns a stopped mark in that list, or NULL when out of memory. */
struct mark *mark_take(struct mark *_Atomic *list);
void mark_give_back(struct mark *mark);

static inline uint64_t mark_state_for(uint64_t value)
{
    return (value < INT64_MAX ? value : INT64_MAX) << 1;
}

/* Moves a running mark to `value` if that lies beyond it. */
void mark_offer(struct mark *mark, uint64_t value, bool is_high);

/* What a pvarium_level calls while it is watched. */
void marks_notify(struct pvarium_level *level, uint64_t value);

/* What a pvarium_timer calls at the end of an interval. */
void marks_end_interval(struct pvarium_timer *timer, uint64_t began);

#endif
