#ifndef PVARIUM_TOOLS_HELPER_BENCH_TUNING_REPORT_H
#define PVARIUM_TOOLS_HELPER_BENCH_TUNING_REPORT_H

#include "pvarium/helper/bench/options.h"
#include "pvarium/helper/bench/workload.h"

/* What was measured for some calls of the job. */
struct tuned {
    struct rule rule;
    double bytes, calls;
    double host_seconds, best_seconds; /* of one call */
    double gain_seconds;
};

struct tuning {
    double job_seconds;
    int count;
    struct tuned items[MOST_WORKLOAD_CALLS];
};

/* Writes the rules, and prints a table or JSON. Returns an exit status. */
int tuning_report(const struct bench_options *options, const struct tuning *tuning);

#endif
