/* Preloaded behind the provider, this ends a process in which any thread but the first uses MPI's
 * communicators. It also leaves a file named "spied", to show that it was in the way. */
#include <dlfcn.h>
#include <fcntl.h>
#include <mpi.h>
#include <stdio.h>
#include <unistd.h>

static void check(const char *function)
{
    static int has_spied;
    if (gettid() != getpid()) {
        fprintf(stderr, "%s on a side thread\n", function);
        _exit(98);
    }
    if (!has_spied++)
        close(creat("spied", 0600));
}

#define SPY(name, parameters, arguments)                                                           \
    int name parameters                                                                            \
    {                                                                                              \
        check(#name);                                                                              \
        __typeof__(name) *next = dlsym(RTLD_NEXT, #name);                                          \
        return next arguments;                                                                     \
    }

SPY(PMPI_Send, (const void *data, int count, MPI_Datatype type, int to, int tag, MPI_Comm comm),
    (data, count, type, to, tag, comm))
SPY(PMPI_Recv,
    (void *data, int count, MPI_Datatype type, int from, int tag, MPI_Comm comm,
     MPI_Status *status),
    (data, count, type, from, tag, comm, status))
SPY(PMPI_Allreduce,
    (const void *in, void *out, int count, MPI_Datatype type, MPI_Op op, MPI_Comm comm),
    (in, out, count, type, op, comm))
SPY(PMPI_Comm_size, (MPI_Comm comm, int *size), (comm, size))
SPY(PMPI_Comm_rank, (MPI_Comm comm, int *rank), (comm, rank))
SPY(PMPI_Comm_group, (MPI_Comm comm, MPI_Group *group), (comm, group))
SPY(PMPI_Comm_get_attr, (MPI_Comm comm, int key, void *value, int *found),
    (comm, key, value, found))
SPY(PMPI_Comm_get_name, (MPI_Comm comm, char *name, int *length), (comm, name, length))
