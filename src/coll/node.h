/* A stage among the ranks of one node: in shared memory where that wins, and else by the host's
 * call. If there is no communicator for that either, by messages. */
#ifndef PVARIUM_COLL_NODE_H
#define PVARIUM_COLL_NODE_H

#include "coll/site.h"
#include "plan/names.h"

/* Collective over the node, and the same on all its ranks. */
bool node_uses_memory(struct site *site, enum collective collective, const struct task *task);

/* The same on all its ranks too. */
bool node_can_use_host(enum collective collective, int root, const struct task *task);

/* `root` is a place on the node. With no elements, a reduce or a broadcast still waits for those
 * that it would hear from. The first is for where node_uses_memory. */
int node_run_in_memory(struct site *site, enum collective collective, int root,
                       const struct task *task);
int node_run(struct site *site, enum collective collective, int root, const struct task *task);

#endif
