#ifndef PVARIUM_MODULES_COLLECTIVES_ALGORITHMS_ALGORITHMS_H
#define PVARIUM_MODULES_COLLECTIVES_ALGORITHMS_ALGORITHMS_H

#include "modules/collectives/order.h"
#include "modules/collectives/state.h"

/* Runs one of pvarium's own, for an order and the task that it has become. An error has been
 * through the communicator's handler. */
int algorithm_run(enum algorithm algorithm, struct coll_state *coll, const struct order *order,
                  const struct task *task);

/* Runs the error handler, unless the status is MPI_SUCCESS, and returns the status. */
static inline int algorithm_raise(MPI_Comm comm, int status)
{
    if (status != MPI_SUCCESS)
        pmpi.Comm_call_errhandler(comm, status);
    return status;
}

#endif
