/* What a successful point-to-point, one-sided or file call has moved. */
#ifndef PVARIUM_RUNTIME_WRAPPERS_TRANSFERS_H
#define PVARIUM_RUNTIME_WRAPPERS_TRANSFERS_H

#include "modules/calls/call.h"
#include "modules/peers/peers.h"

/* Those of a world rank, of MEMBER_OUTSIDE, or of a negative number for unknown. */
struct peer *transfer_peer_at(int world_rank);

/* The counters of its peer, which must not be MPI_PROC_NULL. */
struct peer *transfer_peer(const struct call *call);

/* A point-to-point message, which also goes into the cache. */
void transfer_send(struct call *call);

/* Counts the buffer as it was given. */
void transfer_buffer(struct call *call, MPI_Count count);

/* Shows whom a call for any source has got, for the time that it has waited. */
void transfer_source(const struct call *call, const MPI_Status *status);

/* The same, and it counts what the status reports. */
void transfer_arrival(struct call *call, const MPI_Status *status);

/* Counts what lies in the file from the call's offset on. */
void transfer_read(struct call *call, MPI_File file, MPI_Count count);

/* Other ranks may have moved the shared pointer on from the call's offset, so the status counts if
 * there is one and it reports less. */
void transfer_shared_read(struct call *call, MPI_File file, MPI_Count count,
                          const MPI_Status *status);

void transfer_put(struct call *call, MPI_Count count, MPI_Win window);
void transfer_get(struct call *call, MPI_Count count, MPI_Win window);

/* A get, and also a put unless `op` is MPI_NO_OP. */
void transfer_fetch(struct call *call, MPI_Count count, MPI_Win window, MPI_Op op);

#endif
