/* What pvarium does at the start and the end of a job. Each takes its namesake's arguments. */
#ifndef PVARIUM_RUNTIME_JOB_H
#define PVARIUM_RUNTIME_JOB_H

#include "mpi/pmpi.h"

/* Whether MPI_Init or a session has come through pvarium. */
bool job_has_started(void);

/* After a dlopen. */
void job_note_load(const struct elf_object *object);

int job_init(int *argc, char ***argv);
int job_init_thread(int *argc, char ***argv, int required, int *provided);
int job_finalize(void);
int job_abort(MPI_Comm comm, int code);
#if HAS_MPI_4_CALLS
int job_session_init(MPI_Info info, MPI_Errhandler handler, MPI_Session *session);
int job_session_finalize(MPI_Session *session);
#endif

#endif
