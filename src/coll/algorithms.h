#ifndef PVARIUM_COLL_ALGORITHMS_H
#define PVARIUM_COLL_ALGORITHMS_H

#include "coll/order.h"
#include "coll/site.h"

/* Runs one of pvarium's own, for an order and the task that it has become. An error has been
 * through the communicator's handler. */
int algorithm_run(enum algorithm algorithm, struct site *site, const struct order *order,
                  const struct task *task);

/* Runs the error handler, unless the status is MPI_SUCCESS, and returns the status. */
static inline int algorithm_raise(MPI_Comm comm, int status)
{
    if (status != MPI_SUCCESS)
        host.Comm_call_errhandler(comm, status);
    return status;
}

#endif
