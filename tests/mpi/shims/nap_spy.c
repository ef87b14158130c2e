/* Counts the short sleeps of a rank's main thread while the program runs, and in MPI_Finalize. */
#include <mpi.h>
#include <stdio.h>
#include <time.h>

static _Thread_local int naps;

int nanosleep(const struct timespec *length, struct timespec *left)
{
    naps += length->tv_sec == 0 && length->tv_nsec < 100000;
    return clock_nanosleep(CLOCK_MONOTONIC, 0, length, left);
}

int MPI_Init(int *argc, char ***argv)
{
    int status = PMPI_Init(argc, argv);
    naps = 0;
    return status;
}

int MPI_Finalize(void)
{
    int rank, before = naps;
    PMPI_Comm_rank(MPI_COMM_WORLD, &rank);
    int status = PMPI_Finalize();
    if (rank == 0)
        printf("%d naps, and then %d\n", before, naps - before);
    return status;
}
