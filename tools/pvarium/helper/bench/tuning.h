/* `pvarium bench --like`: times the calls that cost a job most, and writes rules for them. */
#ifndef PVARIUM_TOOLS_HELPER_BENCH_TUNING_H
#define PVARIUM_TOOLS_HELPER_BENCH_TUNING_H

#include "pvarium/helper/bench/options.h"

/* Collective over MPI_COMM_WORLD. Returns an exit status. */
int bench_tune(const struct bench_options *options);

#endif
