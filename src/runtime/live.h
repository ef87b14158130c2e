/* Runs the recorder's live side, which publishes snapshots and takes changes of cvars. */
#ifndef PVARIUM_RUNTIME_LIVE_H
#define PVARIUM_RUNTIME_LIVE_H

#include "mpi/pmpi.h"

/* Collective over a private copy of MPI_COMM_WORLD, after dump_start. */
void live_begin(MPI_Comm comm);

/* Before dump_finish, and after the host's MPI_Finalize. Each does nothing without the step before.
 */
void live_conclude(void);
void live_end(void);

#endif
