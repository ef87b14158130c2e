#ifndef PVARIUM_MODULES_TRANSPORT_TEARDOWN_H
#define PVARIUM_MODULES_TRANSPORT_TEARDOWN_H

#include "mpi/pmpi.h"

/* Collective, and the last thing that the job sends. Keeps an affected MPICH from hanging in
 * MPI_Finalize if any rank has talked over TCP. On other MPI libraries it does nothing. */
void teardown_prepare(MPI_Comm comm);

#endif
