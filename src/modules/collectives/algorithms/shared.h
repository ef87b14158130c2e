/* Collectives among the ranks of a node, in shared memory. The elements must be plain. A rank that
 * meets another's data of a different length returns MPI_ERR_TRUNCATE. */
#ifndef PVARIUM_MODULES_COLLECTIVES_ALGORITHMS_SHARED_H
#define PVARIUM_MODULES_COLLECTIVES_ALGORITHMS_SHARED_H

#include "modules/collectives/algorithms/segment.h"

int shared_bcast(struct segment *segment, int root, void *buffer, size_t bytes);

/* The operation must commute. Each rank that has an output gets the result, bit for bit the same.
 */
int shared_reduce(struct segment *segment, const struct task *task);
int shared_allreduce(struct segment *segment, const struct task *task);

int shared_scan(struct segment *segment, const struct task *task);

/* The task's count is that of one block, and all that a rank gives must fit a buffer. */
int shared_allgather(struct segment *segment, const struct task *task);
int shared_alltoall(struct segment *segment, const struct task *task);

#endif
