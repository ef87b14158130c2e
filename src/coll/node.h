/* A stage among the ranks of one node: in shared memory where that wins, and else by the host's
 * call. If there is no communicator for that either, by messages. */
#ifndef PVARIUM_COLL_NODE_H
#define PVARIUM_COLL_NODE_H

#include "coll/shared.h"
#include "coll/site.h"
#include "plan/names.h"
#include "util/compiler.h"

/* Collective over the node, and the same on all its ranks. */
bool node_uses_memory(struct site *site, enum collective collective, const struct task *task);

/* The same on all its ranks too. */
bool node_can_use_host(enum collective collective, int root, const struct task *task);

/* In memory, for elements that are not plain. */
int node_bcast_packed(struct site *site, int root, const struct task *task);

/* `root` is a place on the node. With no elements, a reduce or a broadcast still waits for those
 * that it would hear from. */
int node_run(struct site *site, enum collective collective, int root, const struct task *task);

/* The same, where node_uses_memory. */
ALWAYS_INLINE int node_run_in_memory(struct site *site, enum collective collective, int root,
                                     const struct task *task)
{
    coll_count(&coll_counts.stages_in_memory);
    switch (collective) {
    case COLLECTIVE_BCAST:
        return task->element->is_plain
                   ? shared_bcast(&site->board, root, task->output, (size_t)task_bytes(task))
                   : node_bcast_packed(site, root, task);
    case COLLECTIVE_REDUCE:
        return shared_reduce(&site->board, task);
    case COLLECTIVE_SCAN:
        return shared_scan(&site->board, task);
    default:
        return shared_allreduce(&site->board, task);
    }
}

#endif
