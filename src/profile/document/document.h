/* Puts a dump together. It needs no MPI, so that a command can make one from snapshots. */
#ifndef PVARIUM_PROFILE_DOCUMENT_DOCUMENT_H
#define PVARIUM_PROFILE_DOCUMENT_DOCUMENT_H

#include <jansson.h>

/* Takes the job's section over, and adds the times to it. `contribution` is the merged one of
 * its ranks, and serves only once. NULL on failure. */
json_t *document_build(json_t *job, json_t *contribution);

/* Likewise, only its "connections". */
json_t *document_connections(json_t *contribution, int size);

#endif
