/* Tells a loop that tests until a request is done from work with tests in between. The time between
 * two tests that find nothing is polling if it is very short, or if the thread sleeps in it. */
#ifndef PVARIUM_MODULES_WAITS_POLLING_H
#define PVARIUM_MODULES_WAITS_POLLING_H

#include "mpit/registry/stopwatch.h"
#include "record/record.h"

/* In cycles, or in nanoseconds where there are none, so they are good to a factor of 3. */
enum {
    POLLING_SHORT_GAP = 12000,
    POLLING_FIRST_COUNT = 250000,
    POLLING_COUNT_PERIOD = 2500000
};

/* The time between the tests, on all threads. */
extern HIDDEN struct stopwatch polling_total;

/* After each test that finds nothing. Whether polling_count must follow. */
ALWAYS_INLINE bool polling_is_due(struct activity *activity)
{
    struct polling *polling = &activity->polling;
    uint64_t now = activity->began, before = polling->latest;
    polling->latest = now;
    if (UNLIKELY(before == 0)) {
        polling->next_count = now + POLLING_FIRST_COUNT;
        return false;
    }
    polling->gap = now - before;
    return UNLIKELY(polling->gap > POLLING_SHORT_GAP || now >= polling->next_count);
}

/* The activity shows what is polled for. `in_mpi` is the total behind mpi_time. */
void polling_count(struct activity *activity, const uint64_t *in_mpi);

/* For tests that were not timed, and are taken to have followed each other for so long. */
ALWAYS_INLINE void polling_pass(struct activity *activity, uint64_t cycles)
{
    uint64_t *latest = &activity->polling.latest, now = cycles_now();
    if (*latest != 0)
        *latest = *latest + cycles < now ? *latest + cycles : now;
}

/* After a test that has found something. */
ALWAYS_INLINE void polling_end(struct activity *activity, const uint64_t *in_mpi)
{
    struct polling *polling = &activity->polling;
    if (UNLIKELY(polling->since != 0)) {
        polling->gap = activity->began - polling->latest;
        polling_count(activity, in_mpi);
        pvarium_store(&polling->since, 0);
    }
    polling->latest = 0;
}

#endif
