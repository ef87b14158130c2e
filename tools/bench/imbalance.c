/* imbalance MILLISECONDS...: each rank computes for its time in each of 20 steps, which end in a
 * halo exchange and an allreduce. */
#include <mpi.h>
#include <stdlib.h>

int main(int argc, char **argv)
{
    static double out[1000], in[1000];
    int rank, size;
    MPI_Init(&argc, &argv);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Comm_size(MPI_COMM_WORLD, &size);
    if (argc != size + 1)
        return MPI_Abort(MPI_COMM_WORLD, 2);
    for (int step = 0; step < 20; step++) {
        for (double end = MPI_Wtime() + strtod(argv[rank + 1], NULL) / 1000; MPI_Wtime() < end;)
            continue;
        MPI_Sendrecv(out, 1000, MPI_DOUBLE, (rank + 1) % size, 0, in, 1000, MPI_DOUBLE,
                     (rank + size - 1) % size, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
        MPI_Allreduce(out, in, 1, MPI_DOUBLE, MPI_SUM, MPI_COMM_WORLD);
    }
    return MPI_Finalize();
}
