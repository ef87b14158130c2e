/* What a live job costs a rank. Run it under pvarium run, with and without --no-live.
 *
 *   live idle SECONDS   prints the microseconds of CPU in each second asleep, and the resident KiB
 *   live steady SECONDS makes an allreduce every 10 ms
 *   live loop           prints what pvarium adds to an 8-byte allreduce, in ten-thousandths */
#include "common/array.h"
#include "common/clock.h"
#include "config.h"

#include <dlfcn.h>
#include <mpi.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum {
    BATCH = 4096, /* at least the calls between two checks for changes */
    TURNS = 101
};

static double cpu_microseconds(void)
{
    struct timespec used;
    clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &used);
    return (double)used.tv_sec * 1e6 + (double)used.tv_nsec / 1e3;
}

static long resident_kib(void)
{
    char line[256];
    long kib = -1;
    FILE *summary = fopen("/proc/self/smaps_rollup", "r");
    while (summary && kib < 0 && fgets(line, sizeof line, summary))
        if (strncmp(line, "Rss:", 4) == 0)
            kib = strtol(line + 4, NULL, 10);
    if (summary)
        fclose(summary);
    return kib;
}

/* So that a snapshot has the pvars of a dozen functions, as a real program's does. */
static void use_mpi(int rank, int size)
{
    double own = 1, other, *all = calloc((size_t)size, sizeof *all);
    int next = (rank + 1) % size, previous = (rank + size - 1) % size;
    MPI_Comm world = MPI_COMM_WORLD;
    MPI_Request requests[2];
    MPI_Irecv(&other, 1, MPI_DOUBLE, previous, 0, world, &requests[0]);
    MPI_Isend(&own, 1, MPI_DOUBLE, next, 0, world, &requests[1]);
    MPI_Waitall(2, requests, (MPI_Status[2]){0});
    MPI_Irecv(&other, 1, MPI_DOUBLE, next, 0, world, &requests[0]);
    MPI_Send(&own, 1, MPI_DOUBLE, previous, 0, world);
    MPI_Wait(&requests[0], MPI_STATUS_IGNORE);
    MPI_Sendrecv_replace(&own, 1, MPI_DOUBLE, next, 0, previous, 0, world, MPI_STATUS_IGNORE);
    MPI_Bcast(&own, 1, MPI_DOUBLE, 0, world);
    MPI_Reduce(&own, &other, 1, MPI_DOUBLE, MPI_SUM, 0, world);
    MPI_Allreduce(&own, &other, 1, MPI_DOUBLE, MPI_SUM, world);
    MPI_Allgather(&own, 1, MPI_DOUBLE, all, 1, MPI_DOUBLE, world);
    MPI_Barrier(world);
    free(all);
}

static void idle(int rank, unsigned seconds)
{
    double before = cpu_microseconds();
    sleep(seconds);
    if (rank == 0)
        printf("%.0f %ld\n", (cpu_microseconds() - before) / seconds, resident_kib());
}

static void steady(unsigned seconds)
{
    for (unsigned i = 0; i < 100 * seconds; i++) {
        MPI_Allreduce(&(double){1}, &(double){0}, 1, MPI_DOUBLE, MPI_SUM, MPI_COMM_WORLD);
        usleep(10000);
    }
}

static double time_batch(__typeof__(MPI_Allreduce) *allreduce)
{
    uint64_t began = clock_nanoseconds();
    for (int i = 0; i < BATCH; i++)
        allreduce(&(double){1}, &(double){0}, 1, MPI_DOUBLE, MPI_SUM, MPI_COMM_WORLD);
    return (double)(clock_nanoseconds() - began);
}

/* Two processes differ by more than the target, so each is compared with the MPI library's own
 * function.
 */
static void loop(int rank)
{
    __typeof__(MPI_Allreduce) *mpis = dlsym(dlopen(BUILT_MPI_LIBRARY, RTLD_LAZY), "PMPI_Allreduce");
    double ratios[TURNS];
    for (int turn = 0; turn < TURNS; turn++) {
        double theirs = time_batch(mpis);
        ratios[turn] = time_batch(MPI_Allreduce) / theirs;
    }
    qsort(ratios, TURNS, sizeof *ratios, array_order_doubles);
    if (rank == 0)
        printf("%.0f\n", 10000 * (ratios[TURNS / 2] - 1));
}

int main(int argc, char **argv)
{
    int rank, size;
    MPI_Init(&argc, &argv);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Comm_size(MPI_COMM_WORLD, &size);
    use_mpi(rank, size);
    if (argc == 3 && strcmp(argv[1], "idle") == 0)
        idle(rank, (unsigned)strtoul(argv[2], NULL, 10));
    else if (argc == 3)
        steady((unsigned)strtoul(argv[2], NULL, 10));
    else
        loop(rank);
    return MPI_Finalize();
}
