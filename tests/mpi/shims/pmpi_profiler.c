/* A classic PMPI profiler. It prints what it saw when the program finalizes. */
#include <mpi.h>
#include <stdarg.h>
#include <stdio.h>

static int inits, grids, t_inits, sends;

int MPI_Init(int *argc, char ***argv)
{
    inits++;
    return PMPI_Init(argc, argv);
}

int MPI_Dims_create(int nnodes, int ndims, int dims[])
{
    grids++;
    return PMPI_Dims_create(nnodes, ndims, dims);
}

int MPI_T_init_thread(int required, int *provided)
{
    t_inits++;
    return PMPI_T_init_thread(required, provided);
}

int MPI_Send(const void *buf, int count, MPI_Datatype type, int dest, int tag, MPI_Comm comm)
{
    sends++;
    return PMPI_Send(buf, count, type, dest, tag, comm);
}

/* Like most, it keeps this call to itself. */
int MPI_Pcontrol(const int level, ...)
{
    va_list arguments;
    va_start(arguments, level);
    printf("profiler: level %d of %s\n", level, va_arg(arguments, const char *));
    va_end(arguments);
    return MPI_SUCCESS;
}

int MPI_Finalize(void)
{
    int status = PMPI_Finalize();
    printf("profiler: %d init, %d grid, %d t-init, %d send\n", inits, grids, t_inits, sends);
    return status;
}
