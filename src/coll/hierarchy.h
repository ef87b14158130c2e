/* Collectives over several nodes, as stages on each node and among the nodes' leaders. */
#ifndef PVARIUM_COLL_HIERARCHY_H
#define PVARIUM_COLL_HIERARCHY_H

#include "coll/site.h"

int hierarchy_bcast(struct site *site, int root, bool is_root_node_first, const struct task *task);

/* The operation must commute. */
int hierarchy_reduce(struct site *site, int root, const struct task *task);
int hierarchy_allreduce(struct site *site, const struct task *task);

/* Each node's ranks must be consecutive. */
int hierarchy_scan(struct site *site, const struct task *task);

#endif
