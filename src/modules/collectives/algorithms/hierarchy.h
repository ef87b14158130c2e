/* Collectives over several nodes, as stages on each node and among the nodes' leaders. */
#ifndef PVARIUM_MODULES_COLLECTIVES_ALGORITHMS_HIERARCHY_H
#define PVARIUM_MODULES_COLLECTIVES_ALGORITHMS_HIERARCHY_H

#include "modules/collectives/state.h"

int hierarchy_bcast(struct coll_state *coll, int root, bool is_root_node_first,
                    const struct task *task);

/* The operation must commute. */
int hierarchy_reduce(struct coll_state *coll, int root, const struct task *task);
int hierarchy_allreduce(struct coll_state *coll, const struct task *task);

/* Each node's ranks must be consecutive. */
int hierarchy_scan(struct coll_state *coll, const struct task *task);

#endif
