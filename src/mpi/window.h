/* The targets of each window that is in use. Thread-safe. */
#ifndef PVARIUM_MPI_WINDOW_H
#define PVARIUM_MPI_WINDOW_H

#include "mpi/members.h"

/* Maps the window on first use, so it must be valid. NULL if that fails. */
const struct members *window_members(MPI_Win window);

void window_forget(MPI_Win window);

#endif
