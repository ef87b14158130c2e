#ifndef PVARIUM_TOOLS_HELPER_BENCH_REPORT_H
#define PVARIUM_TOOLS_HELPER_BENCH_REPORT_H

#include "pvarium/helper/bench/cases.h"
#include "pvarium/helper/bench/group.h"

/* Prints a table or JSON. */
void bench_report(const struct bench_options *options, const struct bench_group *group,
                  const struct bench_cases *cases);

#endif
