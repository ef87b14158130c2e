/* Prints the nanoseconds of an 8-byte message between two ranks, and the ten-thousandths that
 * pvarium adds to them. Batches through pvarium take turns with batches of the MPI library's own
 * functions, and each figure is the median of the turns. */
#include "common/array.h"
#include "common/clock.h"
#include "config.h"

#include <dlfcn.h>
#include <mpi.h>
#include <stdio.h>

enum {
    ROUNDS = 500,
    TURNS = 1001
};

static double time_batch(int rank, __typeof__(MPI_Send) *send, __typeof__(MPI_Recv) *receive)
{
    double ball = 0;
    uint64_t began = clock_nanoseconds();
    for (int turn = 0; turn < 2 * ROUNDS; turn++) {
        if (turn % 2 == rank)
            send(&ball, 1, MPI_DOUBLE, 1 - rank, 0, MPI_COMM_WORLD);
        else
            receive(&ball, 1, MPI_DOUBLE, 1 - rank, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
    }
    return (double)(clock_nanoseconds() - began) / (2 * ROUNDS);
}

static double median(double values[TURNS])
{
    qsort(values, TURNS, sizeof *values, array_order_doubles);
    return values[TURNS / 2];
}

int main(void)
{
    static double alone[TURNS], ratios[TURNS];
    int rank;
    MPI_Init(NULL, NULL);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    void *library = dlopen(BUILT_MPI_LIBRARY, RTLD_LAZY);
    for (int turn = 0; turn < TURNS; turn++) {
        alone[turn] = time_batch(rank, dlsym(library, "PMPI_Send"), dlsym(library, "PMPI_Recv"));
        ratios[turn] = time_batch(rank, MPI_Send, MPI_Recv) / alone[turn];
    }
    if (rank == 0)
        printf("%.0f %.0f\n", median(alone), 10000 * (median(ratios) - 1));
    return MPI_Finalize();
}
