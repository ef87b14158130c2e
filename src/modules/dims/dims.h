/* MPI_Dims_create without MPI. Entries of `dims` that are 0 are free, and the others are fixed. */
#ifndef PVARIUM_MODULES_DIMS_DIMS_H
#define PVARIUM_MODULES_DIMS_DIMS_H

#include "modules/dims/factor.h"

#include <stdbool.h>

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

static inline enum dims_fault dims_pose(int nnodes, int ndims, const int *dims,
                                        struct dims_problem *problem)
{
    if (nnodes < 0 || ndims < 0 || (!dims && (ndims > 0 || nnodes != 1)))
        return DIMS_BAD_ARGUMENT;

    /* Dividing, because the product of the fixed entries may overflow. */
    *problem = (struct dims_problem){.nodes = (uint32_t)nnodes};
    bool divisible = true;
    for (int i = 0; i < ndims; i++) {
        if (dims[i] < 0)
            return DIMS_BAD_ARGUMENT;
        if (dims[i] == 0)
            problem->slots++;
        else if (problem->nodes % (uint32_t)dims[i] == 0)
            problem->nodes /= (uint32_t)dims[i];
        else
            divisible = false;
    }
    if (nnodes == 0)
        return DIMS_NO_NODES;
    if (!divisible)
        return DIMS_INDIVISIBLE;
    return problem->slots == 0 && problem->nodes > 1 ? DIMS_NOTHING_FREE : DIMS_OK;
}

const char *dims_fault_text(enum dims_fault fault);

/* Writes a grid from dims_balance into the free entries, largest first. */
static inline void dims_fill(const struct factors *grid, int ndims, int *dims)
{
    const uint32_t *unused_end = grid->values + grid->count;
    for (int i = 0; i < ndims; i++)
        if (dims[i] == 0)
            dims[i] = unused_end > grid->values ? (int)*--unused_end : 1;
}

#endif
