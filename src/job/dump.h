/* Runs the recorder. */
#ifndef PVARIUM_JOB_DUMP_H
#define PVARIUM_JOB_DUMP_H

#include "host/host.h"

/* Local. Returns NULL on success, and else the reason. */
const char *dump_load_recorder(void);

/* Call it only if all ranks have loaded the recorder. */
void dump_start(void);

/* Collective if dump_start was called, and else nothing. */
void dump_finish(MPI_Comm comm);

#endif
