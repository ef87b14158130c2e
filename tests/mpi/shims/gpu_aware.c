/* A stand-in for a GPU and for an MPI library that knows it. The device's memory cannot be touched,
 * except by these functions, which find the same bytes at another address. */
#include "mpi/programs/pmpi_own.h"

#include <stddef.h>
#include <stdint.h>
#include <sys/mman.h>

enum {
    DEVICE_BYTES = 1 << 20
};

static char *device, view[DEVICE_BYTES];

void *gpu_memory(void)
{
    return device
               ? device
               : (device = mmap(NULL, DEVICE_BYTES, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0));
}

void *gpu_view(const void *address)
{
    uintptr_t offset = (uintptr_t)address - (uintptr_t)device;
    return device && offset < DEVICE_BYTES ? view + offset : (void *)address;
}

int PMPI_Bcast(void *buffer, int count, MPI_Datatype datatype, int root, MPI_Comm comm)
{
    return PMPI_OWN(PMPI_Bcast)(gpu_view(buffer), count, datatype, root, comm);
}

#define REDUCES(name)                                                                              \
    int name(const void *sendbuf, void *recvbuf, int count, MPI_Datatype datatype, MPI_Op op,      \
             MPI_Comm comm)                                                                        \
    {                                                                                              \
        return PMPI_OWN(name)(gpu_view(sendbuf), gpu_view(recvbuf), count, datatype, op, comm);    \
    }
REDUCES(PMPI_Allreduce)
REDUCES(PMPI_Scan)

int PMPI_Reduce(const void *sendbuf, void *recvbuf, int count, MPI_Datatype datatype, MPI_Op op,
                int root, MPI_Comm comm)
{
    return PMPI_OWN(PMPI_Reduce)(gpu_view(sendbuf), gpu_view(recvbuf), count, datatype, op, root,
                                 comm);
}

#define EXCHANGES(name)                                                                            \
    int name(const void *sendbuf, int sendcount, MPI_Datatype sendtype, void *recvbuf,             \
             int recvcount, MPI_Datatype recvtype, MPI_Comm comm)                                  \
    {                                                                                              \
        return PMPI_OWN(name)(gpu_view(sendbuf), sendcount, sendtype, gpu_view(recvbuf),           \
                              recvcount, recvtype, comm);                                          \
    }
EXCHANGES(PMPI_Allgather)
EXCHANGES(PMPI_Alltoall)

int PMPI_Sendrecv(const void *sendbuf, int sendcount, MPI_Datatype sendtype, int dest, int sendtag,
                  void *recvbuf, int recvcount, MPI_Datatype recvtype, int source, int recvtag,
                  MPI_Comm comm, MPI_Status *status)
{
    return PMPI_OWN(PMPI_Sendrecv)(gpu_view(sendbuf), sendcount, sendtype, dest, sendtag,
                                   gpu_view(recvbuf), recvcount, recvtype, source, recvtag, comm,
                                   status);
}
