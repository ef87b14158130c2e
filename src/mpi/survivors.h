/* Jobs that go on when ranks fail. A collective may then succeed on some ranks and fail on others,
 * so pvarium adds none of its own to the program's. */
#ifndef PVARIUM_MPI_SURVIVORS_H
#define PVARIUM_MPI_SURVIVORS_H

#include "mpi/team.h"

/* Once MPI runs. Alike on all ranks. */
bool pmpi_tolerates_faults(void);

/* In such a job, collective over those ranks of a whole communicator that are alive. Returns true
 * if any has failed. The team is then the others, and the caller frees its members. */
bool pmpi_find_survivors(struct team *team);

#endif
