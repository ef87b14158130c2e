#ifndef PVARIUM_DIMS_FACTOR_H
#define PVARIUM_DIMS_FACTOR_H

#include <stdint.h>

enum {
    DIMS_MOST_FACTORS = 30 /* of any int, and so the most entries above 1 in any grid */
};

/* Ascending numbers. */
struct factors {
    int count;
    uint32_t values[DIMS_MOST_FACTORS];
};

/* Gives the prime factors, with repeats, of a number from 1 to INT_MAX. */
void factor_into_primes(uint32_t number, struct factors *primes);

#endif
