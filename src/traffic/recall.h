/* The short way to count a send, a posted receive or a simple collective. All that it takes comes
 * from the memo before the call, so only two words have to outlast the host's function. */
#ifndef PVARIUM_TRAFFIC_RECALL_H
#define PVARIUM_TRAFFIC_RECALL_H

#include "traffic/call.h"

#define RECALL_SERVES(meaning)                                                                     \
    ((meaning) == BYTES_SENT || (meaning) == BYTES_POSTED || (meaning) == BYTES_SHARED_BLOCK ||    \
     (meaning) == BYTES_SHARED_BLOCKS || (meaning) == NO_BYTES_ON_COMM)

struct recalled {
    uint64_t bytes;
    struct peer *destination;
};

/* False if the memo lacks something. */
ALWAYS_INLINE bool recall(const struct call *call, enum bytes_meaning meaning,
                          struct recalled *recalled)
{
    if (meaning == NO_BYTES_ON_COMM)
        return call->memo->collective_comm == call->comm;
    const struct memo_datatype *element = memo_datatype(call->memo, call->datatype);
    if (element->datatype != call->datatype || call->has_listed_count)
        return false;
    recalled->bytes = (uint64_t)call->count * element->size;
    /* As locals, or GCC compares both fields at once, through memory. */
    MPI_Comm comm = call->comm;
    int peer = call->peer;
    if (meaning == BYTES_POSTED)
        return call->memo->mapped_comm == comm && peer != MPI_PROC_NULL;
    if (meaning == BYTES_SHARED_BLOCKS)
        recalled->bytes *= call->memo->collective_ranks;
    if (meaning != BYTES_SENT)
        return call->memo->collective_comm == comm;
    const struct memo_destination *line = memo_destination(call->memo, comm, peer);
    recalled->destination = line->peer;
    return line->comm == comm && line->rank == peer;
}

/* Once the call has succeeded. */
ALWAYS_INLINE void recall_count(const struct call *call, enum bytes_meaning meaning,
                                struct recalled recalled)
{
    if (meaning != NO_BYTES_ON_COMM)
        call_add_bytes(call, recalled.bytes);
    if (meaning == BYTES_SENT)
        peer_count(call->is_concurrent, recalled.destination, FLOW_SENT, recalled.bytes);
}

#endif
