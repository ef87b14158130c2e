/* What each persistent request moves when it is started. That is settled when it is made, since its
 * datatype and communicator may be freed long before. Thread-safe. */
#ifndef PVARIUM_RUNTIME_WRAPPERS_REQUESTS_H
#define PVARIUM_RUNTIME_WRAPPERS_REQUESTS_H

#include "modules/calls/call.h"

void request_note_send(const struct call *call, MPI_Count count, MPI_Request request);
void request_note_receive(const struct call *call, MPI_Request request);
void request_note_collective(uint64_t share, MPI_Request request);

void request_count_starts(struct call *call, int count, const MPI_Request *started);

/* For a request that may have been given another handle. */
void request_follow(MPI_Request before, MPI_Request after);

void request_forget(MPI_Request request);

#endif
