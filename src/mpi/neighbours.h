/* Where a neighbourhood collective sends. */
#ifndef PVARIUM_MPI_NEIGHBOURS_H
#define PVARIUM_MPI_NEIGHBOURS_H

#include "mpi/pmpi.h"

struct neighbours {
    int count;
    int ranks[]; /* in the order of the send buffer's blocks. Some may be MPI_PROC_NULL. */
};

/* The caller frees it. NULL without a topology or without memory. */
struct neighbours *neighbours_create(MPI_Comm comm, int own_rank);

#endif
