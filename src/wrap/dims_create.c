#include "wrap/dims_create.h"

#include "dims/balance.h"
#include "dims/dims.h"
#include "dims/variables.h"
#include "host/host.h"

#include <limits.h>

static bool returns_hosts_grid(void)
{
    int engine = dims_variables.engine;
    return engine == DIMS_ENGINE_AUTO ? host.quirks.keeps_own_grid : engine == DIMS_ENGINE_HOST;
}

/* The host raises the error itself, since hosts differ in class and in whose handler they call.
 * They all refuse bad arguments. An impossible grid may crash them or pass, so it is replaced by
 * one that they all refuse with MPI_ERR_DIMS. */
static int raise_error(enum dims_fault fault, int nnodes, int ndims, int *dims)
{
    if (fault == DIMS_BAD_ARGUMENT)
        return host.Dims_create(nnodes, ndims, dims);
    int nodes = nnodes > 0 ? nnodes : 1;
    int indivisible[] = {nodes < INT_MAX ? nodes + 1 : 2, 0};
    return host.Dims_create(nodes, ARRAY_LENGTH(indivisible), indivisible);
}

int dims_create(int nnodes, int ndims, int *dims)
{
    counter_add(&dims_variables.calls, 1);
    struct dims_problem problem;
    struct factors grid;
    enum dims_fault fault = dims_pose(nnodes, ndims, dims, &problem);
    if (fault == DIMS_OK)
        dims_balance(problem.nodes, problem.slots, &grid);

    if (returns_hosts_grid())
        return host.Dims_create(nnodes, ndims, dims);
    if (fault != DIMS_OK)
        return raise_error(fault, nnodes, ndims, dims);
    dims_fill(&grid, ndims, dims);
    return MPI_SUCCESS;
}
