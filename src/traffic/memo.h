/* Direct-mapped caches in front of the tables of datatypes, communicators and peers. They are plain
 * memory, so they serve only while MPI calls are serial. No valid handle is 0. */
#ifndef PVARIUM_TRAFFIC_MEMO_H
#define PVARIUM_TRAFFIC_MEMO_H

#include "host/host.h"
#include "traffic/peers.h"

enum {
    MEMO_DATATYPE_BITS = 8,
    MEMO_DESTINATION_BITS = 9
};

struct memo {
    struct memo_destination {
        MPI_Comm comm;
        int rank;
        struct peer *peer;
    } destinations[1 << MEMO_DESTINATION_BITS];
    struct memo_datatype {
        MPI_Datatype datatype;
        uint64_t size;
    } datatypes[1 << MEMO_DATATYPE_BITS];
    MPI_Comm mapped_comm;
};

/* It belongs to the thread that is calling MPI. */
extern HIDDEN struct memo memo;

ALWAYS_INLINE uint32_t memo_line(uintptr_t key, int bits)
{
    return (uint32_t)key * 0x9e3779b9U >> (32 - bits);
}

/* Each gives the line where that would stand. */
ALWAYS_INLINE struct memo_datatype *memo_datatype(MPI_Datatype datatype)
{
    return &memo.datatypes[memo_line(HOST_KEY(datatype), MEMO_DATATYPE_BITS)];
}

ALWAYS_INLINE struct memo_destination *memo_destination(MPI_Comm comm, int rank)
{
    /* Times 8, since MPICH's handles are consecutive as ranks are. */
    return &memo.destinations[memo_line(HOST_KEY(comm) + 8 * (uintptr_t)rank,
                                        MEMO_DESTINATION_BITS)];
}

void memo_forget_datatype(MPI_Datatype datatype);
void memo_forget_comm(MPI_Comm comm);

#endif
