#ifndef PVARIUM_COMMON_ARRAY_H
#define PVARIUM_COMMON_ARRAY_H

#include <stdlib.h>

/* Declares `item` as a pointer to each in turn. `items` may be NULL if there are none. */
#define ARRAY_FOR_EACH(item, items, count)                                                         \
    for (__typeof__(*(items)) *(item) = (items); (item) && (item) < (items) + (count); (item)++)

#define ARRAY_LENGTH(array) ((int)(sizeof(array) / sizeof((array)[0])))

/* Returns `items` with room for one more than `count`, or NULL with `items` still valid.
 * The capacity doubles at each power of two, so that the caller need not store it. */
static inline void *array_grow(void *items, int count, size_t item_size)
{
    if ((count & (count - 1)) != 0)
        return items;
    return reallocarray(items, count > 0 ? 2 * (size_t)count : 1, item_size);
}

/* For qsort. */
static inline int array_order_doubles(const void *a, const void *b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

#endif
