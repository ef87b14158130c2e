/* What the timings of a case say, once all are in. */
#ifndef PVARIUM_TOOLS_HELPER_BENCH_TIMINGS_H
#define PVARIUM_TOOLS_HELPER_BENCH_TIMINGS_H

#include "pvarium/helper/bench/cases.h"

double timings_quantile(const struct bench_options *options, const struct bench_case *timed,
                        double share);
double timings_median(const struct bench_options *options, const struct bench_case *timed);

/* Between the quartiles. */
double timings_spread(const struct bench_options *options, const struct bench_case *timed);

/* How far the median may be off. */
double timings_noise(const struct bench_options *options, const struct bench_case *timed);

#endif
