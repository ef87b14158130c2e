/* Reductions and broadcasts by messages, along a tree or a star. */
#ifndef PVARIUM_MODULES_COLLECTIVES_ALGORITHMS_TREE_H
#define PVARIUM_MODULES_COLLECTIVES_ALGORITHMS_TREE_H

#include "modules/collectives/algorithms/partial.h"
#include "modules/collectives/algorithms/schedules.h"

enum tree_way {
    TREE_REDUCE = 1,
    TREE_BCAST = 2,
    TREE_ALLREDUCE = TREE_REDUCE | TREE_BCAST
};

/* Returns the first error. It goes on after one, so that no other rank is left waiting. */
int tree_complete(const struct group *group, enum shape shape, enum tree_way way, int root,
                  const struct task *task);

/* From or to the first member. They are reduced by bitwise or. */
int tree_share_bytes(const struct group *group, enum tree_way way, void *bytes, size_t count);

#endif
