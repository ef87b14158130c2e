/* Passes ever larger messages round a ring, in buffers from the example pool, until it refuses. */
#include "pool.h"

#include <mpi.h>
#include <stdio.h>

int main(int argc, char **argv)
{
    int rank, size, largest = 0;
    MPI_Init(&argc, &argv);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Comm_size(MPI_COMM_WORLD, &size);

    for (int bytes = 64, all_have_it = 1; all_have_it && bytes <= 1 << 24; bytes *= 4) {
        char *buffer = pool_take((size_t)bytes);
        MPI_Allreduce(&(int){buffer != NULL}, &all_have_it, 1, MPI_INT, MPI_LAND, MPI_COMM_WORLD);
        if (all_have_it) {
            MPI_Sendrecv_replace(buffer, bytes, MPI_CHAR, (rank + 1) % size, 0,
                                 (rank + size - 1) % size, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
            largest = bytes;
        }
        pool_give_back(buffer, (size_t)bytes);
    }
    if (rank == 0)
        printf("ring: %d ranks, messages up to %d bytes\n", size, largest);
    return MPI_Finalize();
}
