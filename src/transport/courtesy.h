/* MPICH spins while it waits. Where ranks share a core, each of pvarium's own steps in MPI_Init and
 * MPI_Finalize would cost a time slice, so a rank that waits in one sleeps now and then. UCX's
 * progress function is the only way into those waits. */
#ifndef PVARIUM_TRANSPORT_COURTESY_H
#define PVARIUM_TRANSPORT_COURTESY_H

#include "util/compiler.h"

#include <stdatomic.h>

extern HIDDEN atomic_bool courtesy_is_on;

/* In place of ucp_worker_progress, while it is on. */
unsigned courtesy_progress(void *worker);

void courtesy_begin(void);
void courtesy_end(void);

#endif
