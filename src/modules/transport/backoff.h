/* MPICH spins while it waits. Where ranks share a core, each of pvarium's own steps in MPI_Init and
 * MPI_Finalize would cost a time slice, so a rank that waits in one sleeps now and then. UCX's
 * progress function is the only way into those waits. */
#ifndef PVARIUM_MODULES_TRANSPORT_BACKOFF_H
#define PVARIUM_MODULES_TRANSPORT_BACKOFF_H

#include "common/compiler.h"

#include <stdatomic.h>

extern HIDDEN atomic_bool backoff_is_on;

/* In place of ucp_worker_progress, while it is on. */
unsigned backoff_progress(void *worker);

void backoff_begin(void);
void backoff_end(void);

#endif
