/* The vectors of `pvarium bench`. They hold small whole numbers, so that a result is exact in any
 * order, and they repeat, so that brute force can tell it. */
#ifndef PVARIUM_TOOLS_HELPER_BENCH_DATA_H
#define PVARIUM_TOOLS_HELPER_BENCH_DATA_H

#include "pvarium/helper/bench/options.h"

#include <mpi.h>

enum {
    PATTERN_LENGTH = 251 /* a prime, so that a block in the wrong place shows */
};

struct pattern {
    size_t element_size;
    union {
        int ints[PATTERN_LENGTH];
        double doubles[PATTERN_LENGTH];
    } elements;
};

MPI_Datatype bench_datatype(const struct bench_options *options);
MPI_Op bench_operation(const struct bench_options *options);

/* What ranks `first` to `last` of `ranks` give, reduced. */
struct pattern pattern_of_ranks(const struct bench_options *options, int ranks, int first,
                                int last);

void pattern_fill(const struct pattern *pattern, void *vector, int count);
bool pattern_matches(const struct pattern *pattern, const void *vector, int count);

#endif
