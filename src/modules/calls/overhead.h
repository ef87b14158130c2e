/* An estimate of the time that pvarium takes from this rank. */
#ifndef PVARIUM_MODULES_CALLS_OVERHEAD_H
#define PVARIUM_MODULES_CALLS_OVERHEAD_H

#include "common/compiler.h"
#include "mpit/registry/stopwatch.h"

struct overhead_counts {
    uint64_t untimed_calls;
    struct stopwatch sampled_time; /* the part of mpi_time that stands for those */
};

extern HIDDEN struct overhead_counts overhead_counts;

/* For work that is long enough to be timed. From any thread. */
void overhead_add(uint64_t nanoseconds);

/* From the recorder's thread, whose CPU time is taken from the ranks where each has one core. */
void overhead_note_thread(void);

/* The nanoseconds of one reading of the timers' clock. */
uint64_t overhead_clock_cost(void);

/* The callback of the pvar overhead_time. */
int overhead_read(const struct pvarium_query *query, double *seconds);

#endif
