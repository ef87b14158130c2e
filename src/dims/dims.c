#include "dims/dims.h"

#include <stdbool.h>

enum dims_fault dims_pose(int nnodes, int ndims, const int *dims, struct dims_problem *problem)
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

const char *dims_fault_text(enum dims_fault fault)
{
    static const char *const texts[] = {
        [DIMS_OK] = "no fault",
        [DIMS_BAD_ARGUMENT] = "no number may be negative",
        [DIMS_NO_NODES] = "a grid needs at least one node",
        [DIMS_INDIVISIBLE] = "the product of the fixed entries does not divide the node count",
        [DIMS_NOTHING_FREE] = "no entry is free, and the fixed ones make too small a grid",
    };
    return texts[fault];
}

void dims_fill(const struct factors *grid, int ndims, int *dims)
{
    int unused = grid->count;
    for (int i = 0; i < ndims; i++)
        if (dims[i] == 0)
            dims[i] = unused > 0 ? (int)grid->values[--unused] : 1;
}
