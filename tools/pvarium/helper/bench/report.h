#ifndef PVARIUM_TOOLS_HELPER_BENCH_REPORT_H
#define PVARIUM_TOOLS_HELPER_BENCH_REPORT_H

#include "pvarium/helper/bench/cases.h"

/* Those that took part. */
struct bench_party {
    int ranks, nodes;
    bool is_short_of_cores;
};

/* Prints a table or JSON. */
void bench_report(const struct bench_options *options, const struct bench_party *party,
                  const struct bench_cases *cases);

#endif
