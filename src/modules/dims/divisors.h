#ifndef PVARIUM_MODULES_DIMS_DIVISORS_H
#define PVARIUM_MODULES_DIMS_DIVISORS_H

#include <stdint.h>

enum {
    DIVISORS_CAPACITY = 2048 /* no int has more than 800 divisors up to its square root */
};

struct divisors {
    int count;
    uint16_t values[DIVISORS_CAPACITY];
};

/* Lists, in no order, the products of some of `primes` from `lowest` to `highest` that do not
 * exceed the square root of `number`. */
void divisors_list(uint32_t number, const uint32_t *primes, int prime_count, uint32_t lowest,
                   uint32_t highest, struct divisors *divisors);

/* Lists `count` numbers from `lowest` up, whether they divide or not. */
void divisors_list_range(uint32_t lowest, int count, struct divisors *divisors);

void divisors_sort(struct divisors *divisors);

#endif
