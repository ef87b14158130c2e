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

/* It cannot be moved. Groups with the same addresses take one at a time. */
struct tree_run {
    struct partial partial;
    struct kin kin;
    int move, end; /* numbered: from each child, to the parent, from it, and to each child */
    bool blocks;
    int status, move_status;
    MPI_Request request;
};

/* Neither blocks. Poll until it returns true, and no more: `status` is final then. */
void tree_start(struct tree_run *run, const struct group *group, enum shape shape,
                enum tree_way way, int root, const struct task *task);
bool tree_poll(struct tree_run *run);

/* Starts one and waits for it. Returns its status. */
int tree_complete(const struct group *group, enum shape shape, enum tree_way way, int root,
                  const struct task *task);

#endif
