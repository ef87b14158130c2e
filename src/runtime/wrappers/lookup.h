/* The short way to count a send, a receive, a probe or a simple collective. All that it
 * takes comes from the cache before the call, so only a few words have to outlast the MPI library's
 * function. */
#ifndef PVARIUM_RUNTIME_WRAPPERS_LOOKUP_H
#define PVARIUM_RUNTIME_WRAPPERS_LOOKUP_H

#include "common/compiler.h"
#include "modules/calls/call.h"
#include "modules/peers/peers.h"
#include "mpi/status.h"

#define LOOKUP_HAS_BYTES(meaning) (IS_SIZED_BEFOREHAND(meaning) || (meaning) == BYTES_SHARED_LIST)
#define LOOKUP_SERVES(meaning)                                                                     \
    (LOOKUP_HAS_BYTES(meaning) || (meaning) == NO_BYTES_ON_COMM || (meaning) == NO_BYTES_PROBED || \
     (meaning) == NO_BYTES_POLLED || (meaning) == BYTES_POSTED || (meaning) == BYTES_RECEIVED)

struct lookup {
    uint64_t bytes; /* of one element, where the counts are a list */
    size_t list_length;
    struct peer *destination;
};

/* False if the cache lacks something. To look for any but the latest datatype costs a wrapper with
 * many arguments its last registers. */
ALWAYS_INLINE bool lookup_in_cache(const struct call *call, enum bytes_meaning meaning,
                                   bool only_latest, struct lookup *found)
{
    struct cache *cache = call->is_concurrent ? cache_of_thread_if_fresh() : &serial_cache;
    if (!cache)
        return false;
    if (meaning == NO_BYTES_ON_COMM)
        return cache->collective_comm == call->comm;
    if (meaning == NO_BYTES_PROBED || meaning == NO_BYTES_POLLED || meaning == BYTES_POSTED ||
        meaning == BYTES_RECEIVED)
        return (__builtin_constant_p(!call->comm) && !call->comm) ||
               cache->mapped_comm == call->comm;
    const struct cache_datatype *element =
        only_latest ? &cache->latest_datatype : cache_find_datatype(cache, call->datatype);
    if (!element || (only_latest && UNLIKELY(element->datatype != call->datatype)) ||
        (call->needs_general && !call->is_exchange))
        return false;
    found->bytes = (meaning == BYTES_SHARED_LIST ? 1 : (uint64_t)call->count) * element->size;
    found->list_length = cache->collective_ranks;
    /* As locals, or GCC compares both fields at once, through memory. */
    MPI_Comm comm = call->comm;
    int peer = call->peer;
    if (meaning == BYTES_SHARED_BLOCKS)
        found->bytes *= cache->collective_ranks;
    if (meaning != BYTES_SENT)
        return cache->collective_comm == comm;
    const struct cache_destination *line = cache_destination(cache, comm, peer);
    found->destination = line->peer;
    return line->comm == comm && line->rank == peer;
}

/* An intracommunicator has a rank, and the MPI library has accepted every count. */
ALWAYS_INLINE uint64_t sum_of_list(struct blocks list, size_t length)
{
    bool is_narrow = __builtin_constant_p(list.large_counts != NULL) && !list.large_counts;
    uint64_t sum = 0;
    do
        sum += is_narrow ? (unsigned)list.counts[length - 1]
                         : (uint64_t)blocks_count_at(list, (int)length - 1);
    while (--length > 0);
    return sum;
}

/* Once the call has succeeded. */
ALWAYS_INLINE void lookup_count(struct call *call, enum bytes_meaning meaning, struct lookup found)
{
    if (meaning == BYTES_SHARED_LIST)
        found.bytes *= sum_of_list(call->list, found.list_length);
    if (meaning == BYTES_RECEIVED && call->status)
        call_add_bytes(call, status_bytes(call->status));
    if (LOOKUP_HAS_BYTES(meaning))
        call_add_bytes(call, found.bytes);
    if (meaning == BYTES_SENT)
        peer_count(call->is_concurrent, found.destination, FLOW_SENT, found.bytes);
}

#endif
