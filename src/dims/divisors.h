#ifndef PVARIUM_DIMS_DIVISORS_H
#define PVARIUM_DIMS_DIVISORS_H

#include "dims/factor.h"

enum {
    /* No int has more than 1600 divisors, and half of them lie above its square root. */
    DIMS_MOST_DIVISORS = 800
};

struct divisors {
    int count;
    uint32_t values[DIMS_MOST_DIVISORS + 1]; /* a candidate is stored before it is judged */
};

/* Lists, in no order, the divisors of `number` from `lowest` to `highest` that do not exceed its
 * square root. */
void divisors_list(uint32_t number, const struct factors *primes, uint32_t lowest, uint32_t highest,
                   struct divisors *divisors);

void divisors_sort(uint32_t *values, int count);

#endif
