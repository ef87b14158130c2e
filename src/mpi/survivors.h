/* Jobs that go on when ranks fail. A collective may then succeed on some ranks and fail on others,
 * so pvarium adds none of its own to the program's. */
#ifndef PVARIUM_MPI_SURVIVORS_H
#define PVARIUM_MPI_SURVIVORS_H

#include "common/rangeset.h"
#include "mpi/pmpi.h"

/* Once MPI runs. Alike on all ranks. */
bool pmpi_tolerates_faults(void);

/* In such a job, collective over those ranks of the communicator that are alive. Adds them, and
 * returns true, if any rank has failed. */
bool pmpi_find_survivors(MPI_Comm comm, struct rangeset *survivors);

#endif
