/* The ranks that take part in a measurement. */
#ifndef PVARIUM_TOOLS_HELPER_BENCH_GROUP_H
#define PVARIUM_TOOLS_HELPER_BENCH_GROUP_H

#include "pvarium/helper/bench/options.h"

#include <mpi.h>

struct bench_group {
    int ranks, nodes;
    bool is_short_of_cores;
};

/* Collective. It also settles the repetitions, if the user has not. */
struct bench_group bench_survey_group(MPI_Comm comm, struct bench_options *options);

/* Collective over MPI_COMM_WORLD. The ranks sleep in it, since one that spins would take a core
 * from those that are timed. */
void bench_wait_for_all(void);

#endif
