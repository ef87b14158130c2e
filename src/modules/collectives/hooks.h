/* The collectives that may run one of pvarium's algorithms, with their namesakes' arguments. */
#ifndef PVARIUM_MODULES_COLLECTIVES_HOOKS_H
#define PVARIUM_MODULES_COLLECTIVES_HOOKS_H

#include "mpi/pmpi.h"

__typeof__(PMPI_Barrier) collective_barrier;
__typeof__(PMPI_Bcast) collective_bcast;
__typeof__(PMPI_Reduce) collective_reduce;
__typeof__(PMPI_Allreduce) collective_allreduce, collective_scan;
__typeof__(PMPI_Allgather) collective_allgather, collective_alltoall;
#if MPI_VERSION >= 4
__typeof__(PMPI_Bcast_c) collective_bcast_c;
__typeof__(PMPI_Reduce_c) collective_reduce_c;
__typeof__(PMPI_Allreduce_c) collective_allreduce_c, collective_scan_c;
__typeof__(PMPI_Allgather_c) collective_allgather_c, collective_alltoall_c;
#endif

#endif
