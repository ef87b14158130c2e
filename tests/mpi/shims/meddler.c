/* A profiler for `pvarium bench` to put up with. On rank 1 it spoils the tree's allreduce and
 * lingers after each reduce. On rank 0 it notes each change of the broadcast's case. */
#include <mpi.h>
#include <stdio.h>
#include <unistd.h>

enum {
    TREE = 7
};

static int rank_in(MPI_Comm comm)
{
    int rank;
    PMPI_Comm_rank(comm, &rank);
    return rank;
}

static int forced(const char *cvar)
{
    MPI_T_cvar_handle handle;
    int index, algorithm;
    PMPI_T_cvar_get_index(cvar, &index);
    PMPI_T_cvar_handle_alloc(index, NULL, &handle, &(int){0});
    PMPI_T_cvar_read(handle, &algorithm);
    PMPI_T_cvar_handle_free(&handle);
    return algorithm;
}

int MPI_Allreduce(const void *sendbuf, void *recvbuf, int count, MPI_Datatype datatype, MPI_Op op,
                  MPI_Comm comm)
{
    int status = PMPI_Allreduce(sendbuf, recvbuf, count, datatype, op, comm);
    if (count > 1 && rank_in(comm) == 1 && forced("PVARIUM_ALLREDUCE_ALGORITHM") == TREE)
        ((double *)recvbuf)[count - 1]++;
    return status;
}

int MPI_Reduce(const void *sendbuf, void *recvbuf, int count, MPI_Datatype datatype, MPI_Op op,
               int root, MPI_Comm comm)
{
    int status = PMPI_Reduce(sendbuf, recvbuf, count, datatype, op, root, comm);
    if (rank_in(comm) == 1)
        usleep(5000);
    return status;
}

int MPI_Bcast(void *buffer, int count, MPI_Datatype datatype, int root, MPI_Comm comm)
{
    static long last;
    long now = (count * 10L + root) * 10 + forced("PVARIUM_BCAST_ALGORITHM");
    if (rank_in(comm) == 0 && now != last)
        fprintf(stderr, "broadcast %ld\n", now);
    last = now;
    return PMPI_Bcast(buffer, count, datatype, root, comm);
}
