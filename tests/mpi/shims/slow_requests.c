/* Gives three functions of the MPI library known times, and says at the end what they took. One
 * MPI_Send in 100,000 blocks for 0.1 s. */
#include "common/clock.h"
#include "mpi/programs/pmpi_own.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

static uint64_t in_irecv, in_test, in_send;

/* One reading's worth lies before the first and after the last. */
static uint64_t cost_of_clock(void)
{
    static uint64_t least;
    for (int tries = least ? 0 : 1000; tries > 0; tries--) {
        uint64_t began = clock_nanoseconds(), elapsed = clock_nanoseconds() - began + 1;
        least = least && least < elapsed ? least : elapsed;
    }
    return least;
}

static void spin(uint64_t began, uint64_t nanoseconds, uint64_t *total)
{
    uint64_t elapsed;
    while ((elapsed = clock_nanoseconds() - began) < nanoseconds)
        continue;
    *total += elapsed + cost_of_clock();
}

#define SLOW(name, nanoseconds, total, ...)                                                        \
    static __typeof__(name) *own;                                                                  \
    uint64_t began = clock_nanoseconds();                                                          \
    own = own ? own : PMPI_OWN(name);                                                              \
    int status = own(__VA_ARGS__);                                                                 \
    spin(began, nanoseconds, &(total));                                                            \
    return status

int PMPI_Irecv(void *buf, int count, MPI_Datatype datatype, int source, int tag, MPI_Comm comm,
               MPI_Request *request)
{
    SLOW(PMPI_Irecv, 6000 + (uint64_t)(random() % 3000), in_irecv, buf, count, datatype, source,
         tag, comm, request);
}

int PMPI_Test(MPI_Request *request, int *flag, MPI_Status *found)
{
    SLOW(PMPI_Test, 2000, in_test, request, flag, found);
}

int PMPI_Send(const void *buf, int count, MPI_Datatype datatype, int dest, int tag, MPI_Comm comm)
{
    static int calls;
    SLOW(PMPI_Send, ++calls % 100000 == 77777 ? 100000000 : 0, in_send, buf, count, datatype, dest,
         tag, comm);
}

__attribute__((destructor)) static void tell(void)
{
    if (in_irecv > 0)
        printf("%f %f %f\n", clock_to_seconds(in_irecv), clock_to_seconds(in_test),
               clock_to_seconds(in_send));
}
