/* The short way to count a send, a posted receive, a probe or a simple collective. All that it
 * takes comes from the cache before the call, so only a few words have to outlast the MPI library's
 * function. */
#ifndef PVARIUM_RUNTIME_WRAPPERS_RECALL_H
#define PVARIUM_RUNTIME_WRAPPERS_RECALL_H

#include "common/compiler.h"
#include "modules/calls/call.h"
#include "modules/peers/peers.h"

#define RECALL_HAS_BYTES(meaning) (IS_SIZED_BEFOREHAND(meaning) || (meaning) == BYTES_SHARED_LIST)
#define RECALL_SERVES(meaning)                                                                     \
    (RECALL_HAS_BYTES(meaning) || (meaning) == NO_BYTES_ON_COMM || (meaning) == NO_BYTES_PROBED || \
     (meaning) == BYTES_POSTED)

struct recalled {
    uint64_t bytes; /* of one element, where the counts are a list */
    int list_length;
    struct peer *destination;
};

/* False if the cache lacks something. */
ALWAYS_INLINE bool recall(const struct call *call, enum bytes_meaning meaning,
                          struct recalled *recalled)
{
    struct cache *cache = call->is_concurrent ? cache_of_thread_if_fresh() : &serial_cache;
    if (!cache)
        return false;
    if (meaning == NO_BYTES_ON_COMM)
        return cache->collective_comm == call->comm;
    if (meaning == NO_BYTES_PROBED || meaning == BYTES_POSTED)
        return cache->mapped_comm == call->comm;
    const struct cache_datatype *element = cache_find_datatype(cache, call->datatype);
    if (!element || (call->needs_general && !call->is_exchange))
        return false;
    recalled->bytes = (meaning == BYTES_SHARED_LIST ? 1 : (uint64_t)call->count) * element->size;
    recalled->list_length = (int)cache->collective_ranks;
    /* As locals, or GCC compares both fields at once, through memory. */
    MPI_Comm comm = call->comm;
    int peer = call->peer;
    if (meaning == BYTES_SHARED_BLOCKS)
        recalled->bytes *= cache->collective_ranks;
    if (meaning != BYTES_SENT)
        return cache->collective_comm == comm;
    const struct cache_destination *line = cache_destination(cache, comm, peer);
    recalled->destination = line->peer;
    return line->comm == comm && line->rank == peer;
}

/* Once the call has succeeded. */
ALWAYS_INLINE void recall_count(struct call *call, enum bytes_meaning meaning,
                                struct recalled recalled)
{
    if (meaning == BYTES_SHARED_LIST)
        recalled.bytes *= (uint64_t)blocks_sum(call->list, recalled.list_length);
    if (RECALL_HAS_BYTES(meaning))
        call_add_bytes(call, recalled.bytes);
    if (meaning == BYTES_SENT)
        peer_count(call->is_concurrent, recalled.destination, FLOW_SENT, recalled.bytes);
}

#endif
