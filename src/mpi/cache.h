/* Direct-mapped caches in front of the tables of datatypes, communicators and peers. They are plain
 * memory. Serial calls share one, and concurrent threads each have their own, which any handle's
 * end empties. No valid handle is 0. */
#ifndef PVARIUM_MPI_CACHE_H
#define PVARIUM_MPI_CACHE_H

#include "common/compiler.h"
#include "common/hash.h"
#include "mpi/comm.h"

#include <stdatomic.h>

enum {
    CACHE_DATATYPE_BITS = 7,
    CACHE_DESTINATION_BITS = 8
};

struct cache {
    struct cache_datatype {
        MPI_Datatype datatype;
        uint64_t size;
    } datatypes[1 << CACHE_DATATYPE_BITS], latest_datatype;
    MPI_Comm mapped_comm;
    MPI_Comm collective_comm; /* an intracommunicator */
    struct comm_state *collective_state;
    uint64_t collective_ranks;
    uint64_t epoch;
    struct cache_destination {
        MPI_Comm comm;
        int rank;
        struct peer *peer;
    } destinations[1 << CACHE_DESTINATION_BITS];
};

/* Each belongs to the thread that is calling MPI, and only cache.c changes the last two. */
extern HIDDEN struct cache serial_cache;
extern HIDDEN SIGNAL_SAFE_THREAD_LOCAL struct cache *thread_cache;
extern HIDDEN _Atomic uint64_t cache_epoch;

/* The thread's own, or NULL if that is missing or stale. Good for one call. */
ALWAYS_INLINE struct cache *cache_of_thread_if_fresh(void)
{
    struct cache *cache = thread_cache;
    return cache && cache->epoch == atomic_load_explicit(&cache_epoch, memory_order_relaxed) ? cache
                                                                                             : NULL;
}

/* Makes or empties it if need be. NULL when out of memory. */
struct cache *cache_of_thread(void);

/* Each gives the line where that would stand. */
ALWAYS_INLINE struct cache_datatype *cache_datatype(struct cache *cache, MPI_Datatype datatype)
{
    return &cache->datatypes[hash_line(HANDLE_KEY(datatype), CACHE_DATATYPE_BITS)];
}

ALWAYS_INLINE struct cache_destination *cache_destination(struct cache *cache, MPI_Comm comm,
                                                          int rank)
{
    /* Times 8, since MPICH's handles are consecutive as ranks are. */
    return cache->destinations +
           (hash_line(HANDLE_KEY(comm) + 8 * (uintptr_t)rank, CACHE_DESTINATION_BITS));
}

/* NULL if it is not there. Most programs keep to one datatype for a while. */
ALWAYS_INLINE const struct cache_datatype *cache_find_datatype(struct cache *cache,
                                                               MPI_Datatype datatype)
{
    if (UNLIKELY(cache->latest_datatype.datatype != datatype)) {
        const struct cache_datatype *line = cache_datatype(cache, datatype);
        if (line->datatype != datatype)
            return NULL;
        cache->latest_datatype = *line;
    }
    return &cache->latest_datatype;
}

/* Takes any handle, as comm_state_if_mapped does. */
ALWAYS_INLINE struct comm_state *cache_state_of(const struct cache *cache, MPI_Comm comm)
{
    return cache && cache->collective_comm == comm ? cache->collective_state
                                                   : comm_state_if_mapped(comm);
}

void cache_forget_datatype(MPI_Datatype datatype);
void cache_forget_comm(MPI_Comm comm);

#endif
