#ifndef PVARIUM_TOOLS_HELPER_BENCH_MEASURE_H
#define PVARIUM_TOOLS_HELPER_BENCH_MEASURE_H

#include "pvarium/helper/bench/cases.h"

/* Collective. Gives all ranks the same results. */
void bench_measure(const struct bench_options *options, MPI_Comm comm, struct bench_cases *cases);

#endif
