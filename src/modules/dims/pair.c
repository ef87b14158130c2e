/* Each divisor is an odd one, doubled some times. So only odd divisors are tried, each doubled as
 * far as it can be. Those from the four least odd primes are tried together, without a branch. */
#include "modules/dims/pair.h"

#include "modules/dims/divisors.h"
#include "modules/dims/powers.h"
#include "modules/dims/variables.h"

enum {
    LANES = 4,
    PRIMES_TOGETHER = 4
};

struct pair {
    int32_t log_of_number;
    float power_of_two;            /* the largest that divides the number */
    float low[LANES], high[LANES]; /* the products of two of those primes, and of the other two */
    float best[LANES];
};

/* Gives 0 if `odd` is past the root. Floats are exact enough: a divisor's square is the number,
 * and rounded alike, or differs from it by at least the divisor. */
static float doubled_up_to_root(const struct pair *pair, float odd)
{
    int32_t room = pair->log_of_number - rough_log(odd * odd);
    int32_t whole_doublings = room >> 1 & -(1 << LOG_FRACTION_BITS);
    float power = rough_exp(room < 0 ? -LOG_BIAS : whole_doublings);
    return odd * MIN(power, pair->power_of_two);
}

__attribute__((always_inline)) static inline void try_multiples(struct pair *pair, float odd)
{
#pragma GCC unroll LANES
    for (int row = 0; row < LANES; row++)
#pragma GCC unroll 1
        for (int lane = 0; lane < LANES; lane++) {
            float divisor = doubled_up_to_root(pair, odd * pair->high[row] * pair->low[lane]);
            pair->best[lane] = MAX(divisor, pair->best[lane]);
        }
}

uint32_t pair_smaller_entry(uint32_t number, const struct factors *primes)
{
    int twos = __builtin_ctz(number), odd_count = primes->count - twos;
    const uint32_t *odd_primes = primes->values + twos;

    struct divisors others;
    others.count = 0;
    if (odd_count > PRIMES_TOGETHER) {
        uint64_t began = stopwatch_begin(&dims_variables.listing);
        divisors_list(number, odd_primes + PRIMES_TOGETHER, odd_count - PRIMES_TOGETHER, 2, number,
                      &others);
        stopwatch_end(&dims_variables.listing, began);
    }

    uint64_t began = stopwatch_begin(&dims_variables.balancing);
    float p[PRIMES_TOGETHER]; /* with 1 for any that is missing */
    for (int i = 0; i < PRIMES_TOGETHER; i++)
        p[i] = (float)(1 + (((int)odd_primes[i] - 1) & -(i < odd_count)));
    struct pair pair = {.log_of_number = rough_log((float)number),
                        .power_of_two = (float)(1 << twos),
                        .low = {1, p[0], p[1], p[0] * p[1]},
                        .high = {1, p[2], p[3], p[2] * p[3]}};
    try_multiples(&pair, 1);
    for (int i = 0; i < others.count; i++)
        try_multiples(&pair, others.values[i]);
    float left = MAX(pair.best[0], pair.best[1]), right = MAX(pair.best[2], pair.best[3]);
    stopwatch_end(&dims_variables.balancing, began);
    return (uint32_t)MAX(left, right);
}
