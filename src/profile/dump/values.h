/* The values in a dump that has been read, whichever way a formatter has written their numbers. */
#ifndef PVARIUM_PROFILE_DUMP_VALUES_H
#define PVARIUM_PROFILE_DUMP_VALUES_H

#include "common/text.h"

#include <jansson.h>

bool values_equal(const json_t *a, const json_t *b);

/* A whole number is exact, and another has 15 digits. null is nothing, and commas part an array's
 * elements. */
void values_print(const json_t *value, struct text *text);

/* The same, for the caller to free. */
char *values_to_string(const json_t *value);

/* `order` is for qsort, and gets pointers to the elements. */
void values_sort(json_t *array, int (*order)(const void *, const void *));

#endif
