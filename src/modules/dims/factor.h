#ifndef PVARIUM_MODULES_DIMS_FACTOR_H
#define PVARIUM_MODULES_DIMS_FACTOR_H

#include <stdint.h>
#include <sys/param.h>

enum {
    DIMS_MOST_FACTORS = 30,   /* of any int, and so the most entries above 1 in any grid */
    DIMS_FACTOR_CAPACITY = 36 /* whole vectors, with room to read one past the last factor */
};

/* Ascending numbers. */
struct factors {
    int count;
    uint32_t values[DIMS_FACTOR_CAPACITY];
};

/* Gives the prime factors, with repeats, of a number from 1 to INT_MAX. */
void factor_into_primes(uint32_t number, struct factors *primes);

/* Stores `value` in values[0] and moves it into order among the `followers` after it. It compares
 * with them all, since a branch would often be mispredicted. */
static inline void factors_insert(uint32_t value, uint32_t *values, int followers)
{
    for (int i = 0; i < followers; i++) {
        uint32_t next = values[i + 1];
        values[i] = MIN(value, next);
        value = MAX(value, next);
    }
    values[followers] = value;
}

#endif
