/* Runs the recorder. */
#ifndef PVARIUM_JOB_DUMP_H
#define PVARIUM_JOB_DUMP_H

#include "host/host.h"

/* Local. Returns NULL on success, and else the reason. */
const char *dump_load_recorder(void);

/* Call it only if all ranks have loaded the recorder. */
void dump_start(void);

/* Collective, and likewise. */
void dump_display_map(MPI_Comm comm);

/* Let a running recorder start a library's new variables, and keep the values of its old ones. */
void dump_note_publication(void);
void dump_note_withdrawal(const char *provider);

/* Collective if dump_start was called, and else nothing. */
void dump_finish(MPI_Comm comm);

#endif
