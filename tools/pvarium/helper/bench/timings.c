#include "pvarium/helper/bench/timings.h"

#include <math.h>

double timings_quantile(const struct bench_options *options, const struct bench_case *timed,
                        double share)
{
    double place = share * (options->repetitions - 1), weight = place - floor(place);
    return (1 - weight) * timed->seconds[(int)floor(place)] +
           weight * timed->seconds[(int)ceil(place)];
}

double timings_median(const struct bench_options *options, const struct bench_case *timed)
{
    return timings_quantile(options, timed, 0.5);
}

double timings_spread(const struct bench_options *options, const struct bench_case *timed)
{
    return timings_quantile(options, timed, 0.75) - timings_quantile(options, timed, 0.25);
}

/* The quartiles of a few timings say little. Fewer than three say nothing. */
double timings_noise(const struct bench_options *options, const struct bench_case *timed)
{
    int count = options->repetitions;
    if (count < 3)
        return INFINITY;
    double range = timings_quantile(options, timed, 1) - timings_quantile(options, timed, 0);
    return fmax(count < 8 ? range : timings_spread(options, timed),
                0.025 * timings_median(options, timed));
}
