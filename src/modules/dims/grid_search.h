#ifndef PVARIUM_MODULES_DIMS_GRID_SEARCH_H
#define PVARIUM_MODULES_DIMS_GRID_SEARCH_H

#include "modules/dims/factor.h"

/* What is left of a grid beside the primes that stand alone in it. */
struct remainder {
    uint32_t nodes; /* of the whole grid, for the trace */
    uint32_t product;
    int slots;
    uint32_t largest_prime; /* of the whole grid, whose largest entry is at least this */
    struct factors primes;  /* of the product, and no fewer than the slots */
};

/* Writes the remainder's best entries, ascending. It takes three slots or more. */
void search_entries(const struct remainder *remainder, uint32_t *entries);

#endif
