/* Puts a dump together. It needs no MPI, so that a command can make one from snapshots. */
#ifndef PVARIUM_RECORDER_DOCUMENT_H
#define PVARIUM_RECORDER_DOCUMENT_H

#include <jansson.h>

/* Takes the job's section over. `report` is the merged one of its ranks. NULL on failure. */
json_t *document_build(json_t *job, const json_t *report);

#endif
