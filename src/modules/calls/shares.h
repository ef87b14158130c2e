/* The bytes of a rank's own share in a successful collective. Each function reads only the
 * arguments that matter on this rank. */
#ifndef PVARIUM_MODULES_CALLS_SHARES_H
#define PVARIUM_MODULES_CALLS_SHARES_H

#include "modules/calls/call.h"

/* For a barrier. Like the others, it has the communicator mapped. */
void share_nothing(const struct call *call);

/* The block at this rank's own place, and nothing in the root's group of an intercommunicator. */
uint64_t share_own(const struct call *call, struct blocks blocks);

/* The whole buffer, also at the root of an intercommunicator. */
uint64_t share_broadcast(const struct call *call, struct blocks blocks);

/* A block for each rank of the group that is sent to, or of the local group. */
uint64_t share_for_peers(const struct call *call, struct blocks blocks);
uint64_t share_for_group(const struct call *call, struct blocks blocks);

/* A block for each neighbour that is not MPI_PROC_NULL, or a single one if there is any. */
uint64_t share_for_neighbours(const struct call *call, struct blocks blocks);
uint64_t share_for_any_neighbour(const struct call *call, MPI_Count count);

#endif
