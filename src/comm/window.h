/* The targets of each window that is in use. Thread-safe. */
#ifndef PVARIUM_COMM_WINDOW_H
#define PVARIUM_COMM_WINDOW_H

#include "comm/members.h"

/* Maps the window on first use, so it must be valid. NULL if that fails. */
const struct members *window_members(MPI_Win window);

void window_forget(MPI_Win window);

#endif
