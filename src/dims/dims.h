/* MPI_Dims_create without MPI. Entries of `dims` that are 0 are free, and the others are fixed. */
#ifndef PVARIUM_DIMS_DIMS_H
#define PVARIUM_DIMS_DIMS_H

#include "dims/factor.h"

enum dims_fault {
    DIMS_OK,
    DIMS_BAD_ARGUMENT, /* a negative number, or no array */
    DIMS_NO_NODES,
    DIMS_INDIVISIBLE,
    DIMS_NOTHING_FREE
};

/* What is left to choose: `slots` entries whose product is `nodes`. */
struct dims_problem {
    uint32_t nodes;
    int slots;
};

enum dims_fault dims_pose(int nnodes, int ndims, const int *dims, struct dims_problem *problem);

const char *dims_fault_text(enum dims_fault fault);

/* Writes a grid from dims_balance into the free entries, largest first. */
void dims_fill(const struct factors *grid, int ndims, int *dims);

#endif
