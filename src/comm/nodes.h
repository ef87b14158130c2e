#ifndef PVARIUM_COMM_NODES_H
#define PVARIUM_COMM_NODES_H

#include "host/host.h"

/* Collective. The lowest rank of `comm` on this node, as MPI_COMM_TYPE_SHARED groups them. */
bool nodes_find_first_rank(MPI_Comm comm, int *first);

#endif
