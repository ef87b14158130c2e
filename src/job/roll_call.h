#ifndef PVARIUM_JOB_ROLL_CALL_H
#define PVARIUM_JOB_ROLL_CALL_H

#include "host/host.h"
#include "host/together.h"

/* As host_copy_world. Nothing can tell a rank without pvarium from a slow one, so this waits for
 * good, but names the likely cause if that takes long. */
bool roll_call(MPI_Comm *copy);

#endif
