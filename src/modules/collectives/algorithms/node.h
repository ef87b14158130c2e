/* A stage among the ranks of one node: in shared memory where that wins, and else by the MPI
 * library's call. If there is no communicator for that either, by messages. */
#ifndef PVARIUM_MODULES_COLLECTIVES_ALGORITHMS_NODE_H
#define PVARIUM_MODULES_COLLECTIVES_ALGORITHMS_NODE_H

#include "common/compiler.h"
#include "modules/collectives/algorithms/shared.h"
#include "modules/collectives/names.h"
#include "modules/collectives/state.h"

/* Collective over the node, and the same on all its ranks. */
bool node_uses_memory(struct coll_state *coll, enum collective collective, const struct task *task);

/* The same on all its ranks too. */
bool node_can_use_pmpi(enum collective collective, int root, const struct task *task);

/* In memory, for elements that are not plain. */
int node_bcast_packed(struct coll_state *coll, int root, const struct task *task);

/* `root` is a place on the node. With no elements, a reduce or a broadcast still waits for those
 * that it would hear from. */
int node_run(struct coll_state *coll, enum collective collective, int root,
             const struct task *task);

/* The same, where node_uses_memory. */
ALWAYS_INLINE int node_run_in_memory(struct coll_state *coll, enum collective collective, int root,
                                     const struct task *task)
{
    coll_count(&coll_counts.stages_in_memory);
    switch (collective) {
    case COLLECTIVE_BCAST:
        return task->element->is_plain
                   ? shared_bcast(&coll->segment, root, task->output, (size_t)task_bytes(task))
                   : node_bcast_packed(coll, root, task);
    case COLLECTIVE_ALLGATHER:
        return shared_allgather(&coll->segment, task);
    case COLLECTIVE_ALLTOALL:
        return shared_alltoall(&coll->segment, task);
    case COLLECTIVE_REDUCE:
        return shared_reduce(&coll->segment, task);
    case COLLECTIVE_SCAN:
        return shared_scan(&coll->segment, task);
    default:
        return shared_allreduce(&coll->segment, task);
    }
}

#endif
