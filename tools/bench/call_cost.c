/* Prints the picoseconds that pvarium adds to an MPI_Testany that finds nothing, and to each call
 * of a round of MPI_Irecv, MPI_Send and MPI_Wait. Run it on one rank. Batches through pvarium take
 * turns with batches of the MPI library's own functions, and the best of each are compared. */
#include "common/clock.h"
#include "config.h"

#include <dlfcn.h>
#include <mpi.h>
#include <stdio.h>
#include <sys/param.h>
#include <unistd.h>

enum {
    CALLS_IN_BATCH = 3000,
    TURNS = 3000,
    TAG_NEVER_SENT = 1
};

struct functions {
    __typeof__(MPI_Irecv) *irecv;
    __typeof__(MPI_Send) *send;
    __typeof__(MPI_Wait) *wait;
    __typeof__(MPI_Testany) *testany;
};

typedef void batch(const struct functions *mpi);

static void make_polls(const struct functions *mpi)
{
    MPI_Request request;
    mpi->irecv(NULL, 0, MPI_BYTE, 0, TAG_NEVER_SENT, MPI_COMM_SELF, &request);
    for (int calls = 0; calls < CALLS_IN_BATCH; calls++)
        mpi->testany(1, &request, &(int){0}, &(int){0}, MPI_STATUS_IGNORE);
    MPI_Cancel(&request);
    mpi->wait(&request, MPI_STATUS_IGNORE);
}

static void make_rounds(const struct functions *mpi)
{
    double sent = 1, received;
    for (int calls = 0; calls < CALLS_IN_BATCH; calls += 3) {
        MPI_Request request;
        mpi->irecv(&received, 1, MPI_DOUBLE, 0, 0, MPI_COMM_SELF, &request);
        mpi->send(&sent, 1, MPI_DOUBLE, 0, 0, MPI_COMM_SELF);
        mpi->wait(&request, MPI_STATUS_IGNORE);
    }
}

static double picoseconds_added(batch *run, const struct functions sides[2])
{
    uint64_t best[] = {UINT64_MAX, UINT64_MAX};
    for (int turn = 0; turn < 2 * TURNS; turn++) {
        uint64_t began = clock_nanoseconds();
        run(&sides[turn % 2]);
        uint64_t elapsed = clock_nanoseconds() - began;
        best[turn % 2] = MIN(best[turn % 2], elapsed);
    }
    return 1000 * ((double)best[1] - (double)best[0]) / CALLS_IN_BATCH;
}

int main(void)
{
    MPI_Init(NULL, NULL);
    void *library = dlopen(BUILT_MPI_LIBRARY, RTLD_LAZY);
    const struct functions sides[] = {{dlsym(library, "PMPI_Irecv"), dlsym(library, "PMPI_Send"),
                                       dlsym(library, "PMPI_Wait"), dlsym(library, "PMPI_Testany")},
                                      {MPI_Irecv, MPI_Send, MPI_Wait, MPI_Testany}};
    usleep(20000); /* for the cycle counter's calibration */
    double poll = picoseconds_added(make_polls, sides);
    printf("%.0f %.0f\n", poll, picoseconds_added(make_rounds, sides));
    return MPI_Finalize();
}
