#ifndef PVARIUM_RUNTIME_ROLL_CALL_H
#define PVARIUM_RUNTIME_ROLL_CALL_H

#include "mpi/pmpi.h"

/* As pmpi_copy_world. Nothing can tell a rank without pvarium from a slow one, so this waits for
 * good, but names the likely cause if that takes long. */
bool roll_call(MPI_Comm *copy);

#endif
