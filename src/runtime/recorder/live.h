/* A live job: the thread that keeps a rank's file fresh and looks for requests. That thread opens
 * no descriptor, uses no heap, and leaves the MPI library alone unless any thread may call it. */
#ifndef PVARIUM_RUNTIME_RECORDER_LIVE_H
#define PVARIUM_RUNTIME_RECORDER_LIVE_H

#include "modules/module.h"

#include <stdbool.h>

/* Collective, after sampler_start, whose result is `is_sampling`. */
void live_begin(const struct job *job, bool is_sampling);

/* Takes a last sample, when MPI_Finalize comes to pvarium's work. The file stays, since a rank may
 * hang there too. */
void live_conclude(void);

/* After that, and after the MPI library's MPI_Finalize. Removes the file. */
void live_end(bool removes_file);

/* Brings the file up to date for good. Safe in a signal handler, and does not wait long. */
void live_save(void);

/* Removes the file of a session's recording, before the job begins anew. */
void live_abandon(void);

#endif
