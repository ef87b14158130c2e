#ifndef PVARIUM_MPI_NODES_H
#define PVARIUM_MPI_NODES_H

#include "mpi/pmpi.h"

/* Collective. The lowest rank of `comm` on this node, as MPI_COMM_TYPE_SHARED groups them. */
bool nodes_find_first_rank(MPI_Comm comm, int *first);

#endif
