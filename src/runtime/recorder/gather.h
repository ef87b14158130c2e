/* Binomial trees over the ranks of a private communicator. A rank in trouble still sends and
 * receives, so none is left waiting; its share is just missing. */
#ifndef PVARIUM_RUNTIME_RECORDER_GATHER_H
#define PVARIUM_RUNTIME_RECORDER_GATHER_H

#include "common/rangeset.h"

#include <jansson.h>
#include <mpi.h>

/* Collective over `members`. Takes each one's share over, and merges them in the order of the
 * ranks. Returns the whole on the first member and NULL elsewhere. */
json_t *gather_shares(json_t *share, void (*merge)(json_t **share, json_t *later),
                      const struct rangeset *members, MPI_Comm comm);

/* Collective over `members`. Joins their values in the order of the ranks, and leaves the result
 * with each. `scratch` has the same size, so that nothing is allocated. */
void gather_for_all(void *value, void *scratch, int size,
                    void (*join)(void *value, const void *later), const struct rangeset *members,
                    MPI_Comm comm);

#endif
