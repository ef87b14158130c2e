#ifndef PVARIUM_MODULES_DIMS_PAIR_H
#define PVARIUM_MODULES_DIMS_PAIR_H

#include "modules/dims/factor.h"

/* The smaller entry of the best grid of two: the largest divisor up to the square root. `primes`
 * are those of `number`. */
uint32_t pair_smaller_entry(uint32_t number, const struct factors *primes);

#endif
