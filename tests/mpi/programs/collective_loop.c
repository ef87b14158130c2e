/* collective_loop ROUNDS: collectives of several sizes on the world and on its halves. */
#include <mpi.h>
#include <stdlib.h>

int main(int argc, char **argv)
{
    static double in[4096], out[4096];
    int rank;
    MPI_Comm half;
    MPI_Init(NULL, NULL);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Comm_split(MPI_COMM_WORLD, rank % 2, 0, &half);
    for (long rounds = strtol(argv[argc - 1], NULL, 10); rounds > 0; rounds--) {
        MPI_Allreduce(in, out, 1, MPI_DOUBLE, MPI_SUM, MPI_COMM_WORLD);
        MPI_Allreduce(in, out, 1000, MPI_DOUBLE, MPI_SUM, MPI_COMM_WORLD);
        MPI_Alltoall(in, 16, MPI_DOUBLE, out, 16, MPI_DOUBLE, MPI_COMM_WORLD);
        MPI_Allgather(in, 2, MPI_DOUBLE, out, 2, MPI_DOUBLE, half);
        MPI_Scan(in, out, 1, MPI_DOUBLE, MPI_SUM, half);
        MPI_Barrier(MPI_COMM_WORLD);
    }
    return MPI_Finalize();
}
