/* A profiler that finds the next function by dlsym. NEXT_PREFIX is that of the name that it asks
 * for. With EARLY it asks in its constructor, and with TWINS it has the PMPI names too. */
#include <dlfcn.h>
#include <mpi.h>
#include <stdio.h>

static struct {
    __typeof__(MPI_Init) *init;
    __typeof__(MPI_Barrier) *barrier;
    __typeof__(MPI_Finalize) *finalize;
} next;
static int barriers;

#ifndef NEXT_PREFIX
#define NEXT_PREFIX ""
#endif

#ifdef EARLY
__attribute__((constructor))
#endif
static void
find_next(void)
{
    next.init = dlsym(RTLD_NEXT, NEXT_PREFIX "MPI_Init");
    next.barrier = dlsym(RTLD_NEXT, NEXT_PREFIX "MPI_Barrier");
    next.finalize = dlsym(RTLD_NEXT, NEXT_PREFIX "MPI_Finalize");
}

int MPI_Init(int *argc, char ***argv)
{
    if (!next.init)
        find_next();
    return next.init(argc, argv);
}

int MPI_Barrier(MPI_Comm comm)
{
    barriers++;
    return next.barrier(comm);
}

int MPI_Finalize(void)
{
    printf("%d barriers\n", barriers);
    return next.finalize();
}

#ifdef TWINS
__typeof__(MPI_Init) PMPI_Init __attribute__((alias("MPI_Init")));
__typeof__(MPI_Barrier) PMPI_Barrier __attribute__((alias("MPI_Barrier")));
__typeof__(MPI_Finalize) PMPI_Finalize __attribute__((alias("MPI_Finalize")));
#endif
