/* The calls of a job that pvarium has algorithms for, as its dump tells them. */
#ifndef PVARIUM_TOOLS_HELPER_BENCH_WORKLOAD_H
#define PVARIUM_TOOLS_HELPER_BENCH_WORKLOAD_H

#include "modules/collectives/rules.h"
#include "profile/dump/dump.h"

enum {
    MOST_WORKLOAD_CALLS = 32
};

/* Those of one collective, one shape and one class of sizes. */
struct workload_calls {
    enum collective collective;
    int ranks, hosts;
    struct bounds bytes;
    bool ran_as_host; /* so that the job's time is that of the MPI library's algorithm */
    /* Of one rank that makes them. */
    double calls, seconds, total_bytes;
};

/* The costliest, in the order of their shapes, collectives and sizes. */
struct workload {
    double job_seconds;
    int count;
    struct workload_calls items[MOST_WORKLOAD_CALLS];
};

void workload_of(const struct dump *dump, struct workload *workload);

/* Marks the ranks of such a communicator, of which rank 0 is one, in an array for `ranks` ranks. */
void workload_mark_members(const struct dump *dump, const struct workload_calls *calls, int ranks,
                           char *is_member);

#endif
