/* The most lopsided process grids that this rank has been given or has asked for. */
#ifndef PVARIUM_MODULES_DIMS_SHAPES_H
#define PVARIUM_MODULES_DIMS_SHAPES_H

#include "include/pvarium.h"

#include <stdbool.h>

enum {
    SHAPE_MOST_DIMENSIONS = 16 /* a grid with more is not looked at */
};

enum shape_source {
    SHAPE_OF_DIMS_CREATE,
    SHAPE_OF_CART_CREATE,
    SHAPE_SOURCES
};

extern const struct pvarium_table shapes_table;

/* The longest side over the shortest. A program that gives 4x4x1 to MPI_Cart_create has a flat
 * problem, so there sides of 1 do not count while two others are longer. */
double shape_ratio(enum shape_source source, int ndims, const int *dims);

extern _Atomic double shapes_worst_ratio[SHAPE_SOURCES];

/* Whether a grid with these sides would be the most lopsided so far. */
static inline bool shapes_is_worst(enum shape_source source, uint32_t longest, uint32_t shortest)
{
    return longest > shapes_worst_ratio[source] * shortest;
}

void shapes_note(enum shape_source source, int ndims, const int *dims);

#endif
