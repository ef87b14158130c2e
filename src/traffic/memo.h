/* Direct-mapped caches in front of the tables of datatypes, communicators and peers. They are plain
 * memory. Serial calls share one, and concurrent threads each have their own, which any handle's
 * end empties. No valid handle is 0. */
#ifndef PVARIUM_TRAFFIC_MEMO_H
#define PVARIUM_TRAFFIC_MEMO_H

#include "comm/comm.h"
#include "traffic/peers.h"
#include "util/compiler.h"
#include "util/hash.h"

#include <stdatomic.h>

enum {
    MEMO_DATATYPE_BITS = 7,
    MEMO_DESTINATION_BITS = 8
};

struct memo {
    struct memo_datatype {
        MPI_Datatype datatype;
        uint64_t size;
    } datatypes[1 << MEMO_DATATYPE_BITS], latest_datatype;
    MPI_Comm mapped_comm;
    MPI_Comm collective_comm; /* an intracommunicator */
    struct comm_state *collective_state;
    uint64_t collective_ranks;
    uint64_t epoch;
    struct memo_destination {
        MPI_Comm comm;
        int rank;
        struct peer *peer;
    } destinations[1 << MEMO_DESTINATION_BITS];
};

/* Each belongs to the thread that is calling MPI, and only memo.c changes the last two. */
extern HIDDEN struct memo serial_memo;
extern HIDDEN SIGNAL_SAFE_THREAD_LOCAL struct memo *thread_memo;
extern HIDDEN _Atomic uint64_t memo_epoch;

/* The thread's own, or NULL if that is missing or stale. Good for one call. */
ALWAYS_INLINE struct memo *memo_of_thread_if_fresh(void)
{
    struct memo *memo = thread_memo;
    return memo && memo->epoch == atomic_load_explicit(&memo_epoch, memory_order_relaxed) ? memo
                                                                                          : NULL;
}

/* Makes or empties it if need be. NULL when out of memory. */
struct memo *memo_of_thread(void);

/* Each gives the line where that would stand. */
ALWAYS_INLINE struct memo_datatype *memo_datatype(struct memo *memo, MPI_Datatype datatype)
{
    return &memo->datatypes[hash_line(HOST_KEY(datatype), MEMO_DATATYPE_BITS)];
}

ALWAYS_INLINE struct memo_destination *memo_destination(struct memo *memo, MPI_Comm comm, int rank)
{
    /* Times 8, since MPICH's handles are consecutive as ranks are. */
    return memo->destinations +
           (hash_line(HOST_KEY(comm) + 8 * (uintptr_t)rank, MEMO_DESTINATION_BITS));
}

/* NULL if it is not there. Most programs keep to one datatype for a while. */
ALWAYS_INLINE const struct memo_datatype *memo_find_datatype(struct memo *memo,
                                                             MPI_Datatype datatype)
{
    if (UNLIKELY(memo->latest_datatype.datatype != datatype)) {
        const struct memo_datatype *line = memo_datatype(memo, datatype);
        if (line->datatype != datatype)
            return NULL;
        memo->latest_datatype = *line;
    }
    return &memo->latest_datatype;
}

/* Takes any handle, as comm_state_if_mapped does. */
ALWAYS_INLINE struct comm_state *memo_state_of(const struct memo *memo, MPI_Comm comm)
{
    return memo && memo->collective_comm == comm ? memo->collective_state
                                                 : comm_state_if_mapped(comm);
}

void memo_forget_datatype(MPI_Datatype datatype);
void memo_forget_comm(MPI_Comm comm);

#endif
