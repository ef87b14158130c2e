#include "modules/collectives/hooks.h"

#include "modules/collectives/dispatch.h"

#define CARRY_OUT(NAME, ...)                                                                       \
    return dispatch((struct order){.collective = COLLECTIVE_##NAME, __VA_ARGS__})

int collective_barrier(MPI_Comm comm)
{
    CARRY_OUT(BARRIER, .comm = comm);
}

#define REDUCTION(Count)                                                                           \
    const void *sendbuf, void *recvbuf, Count count, MPI_Datatype datatype, MPI_Op op
#define EXCHANGE(name, NAME, Count, is_large)                                                      \
    int collective_##name(const void *sendbuf, Count sendcount, MPI_Datatype sendtype,             \
                          void *recvbuf, Count recvcount, MPI_Datatype recvtype, MPI_Comm comm)    \
    {                                                                                              \
        CARRY_OUT(NAME, is_large, sendbuf, recvbuf, recvcount, recvtype, (MPI_Op){0}, 0, comm,     \
                  sendcount, sendtype);                                                            \
    }
#define SIZED_FORMS(suffix, Count, is_large)                                                       \
    EXCHANGE(allgather##suffix, ALLGATHER, Count, is_large)                                        \
    EXCHANGE(alltoall##suffix, ALLTOALL, Count, is_large)                                          \
    int collective_bcast##suffix(void *buffer, Count count, MPI_Datatype datatype, int root,       \
                                 MPI_Comm comm)                                                    \
    {                                                                                              \
        CARRY_OUT(BCAST, is_large, NULL, buffer, count, datatype, (MPI_Op){0}, root, comm);        \
    }                                                                                              \
    int collective_reduce##suffix(REDUCTION(Count), int root, MPI_Comm comm)                       \
    {                                                                                              \
        CARRY_OUT(REDUCE, is_large, sendbuf, recvbuf, count, datatype, op, root, comm);            \
    }                                                                                              \
    int collective_allreduce##suffix(REDUCTION(Count), MPI_Comm comm)                              \
    {                                                                                              \
        CARRY_OUT(ALLREDUCE, is_large, sendbuf, recvbuf, count, datatype, op, 0, comm);            \
    }                                                                                              \
    int collective_scan##suffix(REDUCTION(Count), MPI_Comm comm)                                   \
    {                                                                                              \
        CARRY_OUT(SCAN, is_large, sendbuf, recvbuf, count, datatype, op, 0, comm);                 \
    }

SIZED_FORMS(, int, false)
#if MPI_VERSION >= 4
SIZED_FORMS(_c, MPI_Count, true)
#endif
