/* Between a task's buffer and just the bytes of its elements, which is what the MPI libraries pack
 * to. */
#ifndef PVARIUM_MODULES_COLLECTIVES_ALGORITHMS_PACKING_H
#define PVARIUM_MODULES_COLLECTIVES_ALGORITHMS_PACKING_H

#include "modules/collectives/algorithms/task.h"

enum packing {
    PACK,
    UNPACK
};

/* The task is in place, and its bytes fit an int. `comm` gets any error. */
int packing_convert(enum packing way, const struct task *task, void *packed, MPI_Comm comm);

#endif
