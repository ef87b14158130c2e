/* The commonest reductions, for so few elements that MPI_Reduce_local would spend its time on
 * checking its arguments. */
#ifndef PVARIUM_MODULES_COLLECTIVES_ALGORITHMS_FOLDS_H
#define PVARIUM_MODULES_COLLECTIVES_ALGORITHMS_FOLDS_H

#include "modules/collectives/algorithms/task.h"

/* NULL for any other. The MPI library must have accepted the element, and its size must be set. */
fold_function *fold_for(const struct element *element);

/* False only for an operation that is predefined, and so commutes and cannot be freed. */
bool fold_may_be_users(MPI_Op op);

#endif
