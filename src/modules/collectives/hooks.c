#include "modules/collectives/hooks.h"

#include "modules/collectives/dispatch.h"

#define CARRY_OUT(NAME, ...) return dispatch((struct order){COLLECTIVE_##NAME, __VA_ARGS__})

int collective_barrier(MPI_Comm comm)
{
    CARRY_OUT(BARRIER, .comm = comm);
}

#define REDUCTION(Count)                                                                           \
    const void *sendbuf, void *recvbuf, Count count, MPI_Datatype datatype, MPI_Op op
#define SIZED_FORMS(suffix, Count, is_large)                                                       \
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
