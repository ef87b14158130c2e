/* Runs a collective on a copy of its buffers, which the MPI library makes by a message to this rank
 * itself. It can read any datatype, and a GPU's memory if the program may use that at all. */
#ifndef PVARIUM_MODULES_COLLECTIVES_ALGORITHMS_STAGING_H
#define PVARIUM_MODULES_COLLECTIVES_ALGORITHMS_STAGING_H

#include "modules/collectives/order.h"
#include "modules/collectives/state.h"

/* An allgather or an alltoall in shared memory. */
int staging_exchange(struct coll_state *coll, const struct order *order, const struct task *task);

/* A broadcast or a reduction, which `run` does on the task that it gets. */
int staging_run(struct coll_state *coll, const struct order *order, const struct task *task,
                enum algorithm algorithm,
                int (*run)(enum algorithm, struct coll_state *, const struct order *,
                           const struct task *));

#endif
