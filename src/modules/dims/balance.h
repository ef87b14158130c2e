#ifndef PVARIUM_MODULES_DIMS_BALANCE_H
#define PVARIUM_MODULES_DIMS_BALANCE_H

#include "modules/dims/factor.h"

/* Splits `nodes` into `slots` entries with the smallest spread. Ties go to the largest smallest
 * entry, then the largest second-smallest, and so on. `grid` gets no more entries than `nodes` has
 * prime factors; the slots left over hold 1. Updates the DIMS pvars. */
void dims_balance(uint32_t nodes, int slots, struct factors *grid);

#endif
