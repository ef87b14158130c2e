#ifndef PVARIUM_RECORDER_STATISTICS_H
#define PVARIUM_RECORDER_STATISTICS_H

#include <jansson.h>

/* Puts "sum", "min" and "max" of the numbers in `per_rank` into `pvar`, as json_put does. Arrays
 * are reduced element by element. Each is null where no rank has a number. A sum is exact for as
 * long as it is a 64-bit integer. */
void statistics_put(json_t **pvar, const json_t *per_rank);

#endif
