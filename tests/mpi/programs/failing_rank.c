/* failing_rank RANK: that rank dies within an allreduce, after it has given its share, so that the
 * call may succeed on some ranks and fail on others. The rest go on without it. */
#include <mpi.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#ifdef OPEN_MPI
#include <mpi-ext.h>
#endif

int main(int argc, char **argv)
{
    int rank, one = 1, sum = 0, status = MPI_SUCCESS;
    MPI_Init(&argc, &argv);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Comm_set_errhandler(MPI_COMM_WORLD, MPI_ERRORS_RETURN);
    if (rank == strtol(argv[1], NULL, 10))
        ualarm(100000, 0);
    else
        usleep(300000);
    while (status == MPI_SUCCESS)
        status = MPI_Allreduce(&one, &sum, 1, MPI_INT, MPI_SUM, MPI_COMM_WORLD);
    MPIX_Comm_revoke(MPI_COMM_WORLD);

    MPI_Comm rest;
    MPIX_Comm_shrink(MPI_COMM_WORLD, &rest);
    MPI_Allreduce(&one, &sum, 1, MPI_INT, MPI_SUM, rest);
    MPI_Dims_create(4, 1, &(int){0});
    MPI_Finalize();
    return printf("%d survivors\n", sum) < 0;
}
