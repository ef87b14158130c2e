/* Collectives among the ranks of a node, in shared memory. The elements must be plain. A rank that
 * meets another's data of a different length returns MPI_ERR_TRUNCATE. */
#ifndef PVARIUM_COLL_SHARED_H
#define PVARIUM_COLL_SHARED_H

#include "coll/board.h"

int shared_bcast(struct board *board, int root, void *buffer, size_t bytes);

/* The operation must commute. Each rank that has an output gets the result, bit for bit the same.
 */
int shared_reduce(struct board *board, const struct task *task);
int shared_allreduce(struct board *board, const struct task *task);

int shared_scan(struct board *board, const struct task *task);

#endif
