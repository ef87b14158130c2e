/* Which calls of one site are timed, and what the others are taken to have cost. It is only for
 * calls that cannot block. All times are in nanoseconds. */
#ifndef PVARIUM_MODULES_SITES_SAMPLING_H
#define PVARIUM_MODULES_SITES_SAMPLING_H

#include <stdbool.h>
#include <stdint.h>

/* Zeroed, every call is timed. */
struct sampling {
    int64_t left;     /* calls that are to pass untimed. The wrapper counts it down. */
    uint64_t planned; /* what that stood at after the last timed call */

    uint64_t ended, in_mpi; /* that call's end, and mpi_time then */
    uint64_t period;        /* from one call to the next, without the long pauses */
    uint64_t owed;          /* of an estimate, for which there was no room yet */
    uint64_t timed_until, regular_in_a_row;

    /* Of the short calls. */
    double calls, timed, sum, squares;
};

struct timed_call {
    uint64_t began, elapsed;
    uint64_t in_mpi;     /* mpi_time without it */
    uint64_t clock_cost; /* which is in `elapsed`, and which the untimed calls have not paid */
    bool is_poll;
};

/* How many have passed since the last timed call. */
uint64_t sampling_untimed(const struct sampling *sampling);

/* Returns the estimate for those, and plans the next. */
uint64_t sampling_note(struct sampling *sampling, struct timed_call call);

/* How long the untimed calls since the last timed one may have taken with their usual gaps. */
uint64_t sampling_usual_span(const struct sampling *sampling);

/* The time beyond that, in which no other MPI call was counted. */
uint64_t sampling_excess(const struct sampling *sampling, uint64_t now, uint64_t in_mpi);

/* For time that may have been an untimed call's. All calls are timed until that is negligible. */
void sampling_doubt(struct sampling *sampling, uint64_t nanoseconds);

/* If so, the call need not be noted. */
static inline bool sampling_is_suspended(const struct sampling *sampling, uint64_t now)
{
    return sampling->planned == 0 && now < sampling->timed_until;
}

#endif
