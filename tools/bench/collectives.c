/* Times the MPI library's own collectives beside pvarium's, in one process with the provider
 * preloaded. With the arguments ROUNDS and NAME it only calls that collective on 8 bytes, for
 * callgrind to count in measured_rounds. */
#include "common/array.h"
#include "common/clock.h"
#include "config.h"

#include <dlfcn.h>
#include <mpi.h>
#include <stdbool.h>
#include <stdio.h>
#include <string.h>

#define WORLD MPI_COMM_WORLD
#define EACH_COLLECTIVE(X)                                                                         \
    X(Barrier, (WORLD))                                                                            \
    X(Bcast, (out, count, MPI_DOUBLE, 0, WORLD))                                                   \
    X(Reduce, (in, out, count, MPI_DOUBLE, MPI_SUM, 0, WORLD))                                     \
    X(Allreduce, (in, out, count, MPI_DOUBLE, MPI_SUM, WORLD))                                     \
    X(Scan, (in, out, count, MPI_DOUBLE, MPI_SUM, WORLD))                                          \
    X(Allgather, (in, count, MPI_DOUBLE, out, count, MPI_DOUBLE, WORLD))                           \
    X(Alltoall, (in, count, MPI_DOUBLE, out, count, MPI_DOUBLE, WORLD))                            \
    X(Gather, (in, count, MPI_DOUBLE, out, count, MPI_DOUBLE, 0, WORLD))                           \
    X(Gatherv, (in, 1, MPI_DOUBLE, out, ones, places, MPI_DOUBLE, 0, WORLD))                       \
    X(Alltoallv, (in, ones, places, MPI_DOUBLE, out, ones, places, MPI_DOUBLE, WORLD))

enum {
    FIRST_FLAT = 7, /* from there on the choice costs the same at any size */
    TURNS = 21,
    MOST_RANKS = 8,
    MOST_DOUBLES = MOST_RANKS * 1000000,
    BATCH_BYTES = 4000000,
    MOST_IN_BATCH = 2000
};

static double in[MOST_DOUBLES], out[MOST_DOUBLES];
static const int ones[MOST_RANKS] = {1, 1, 1, 1, 1, 1, 1, 1},
                 places[MOST_RANKS] = {0, 1, 2, 3, 4, 5, 6, 7};
static int ranks;

/* NOLINTBEGIN(bugprone-macro-parentheses): `arguments` has its own */
#define REPEATER(name, arguments)                                                                  \
    static void repeat_##name(void *function, int count, long rounds)                              \
    {                                                                                              \
        (void)count;                                                                               \
        while (rounds-- > 0)                                                                       \
            ((__typeof__(MPI_##name) *)function) arguments;                                        \
    }
/* NOLINTEND(bugprone-macro-parentheses) */
EACH_COLLECTIVE(REPEATER)

static const struct collective {
    const char *name;
    void *function;
    void (*repeat)(void *function, int count, long rounds);
} collectives[] = {
#define ROW(name, arguments) {#name, (void *)MPI_##name, repeat_##name},
    EACH_COLLECTIVE(ROW)};

static double median(double values[TURNS])
{
    qsort(values, TURNS, sizeof *values, array_order_doubles);
    return values[TURNS / 2];
}

static double time_batch(const struct collective *collective, void *function, int count)
{
    long rounds =
        BATCH_BYTES / (count * 8 + BATCH_BYTES / MOST_IN_BATCH) / (ranks > 2 ? 20 : 1) + 2;
    collective->repeat(function, count, rounds / 2);
    MPI_Barrier(WORLD);
    uint64_t began = clock_nanoseconds();
    collective->repeat(function, count, rounds);
    double time = (double)(clock_nanoseconds() - began) / (double)rounds;
    MPI_Allreduce(MPI_IN_PLACE, &time, 1, MPI_DOUBLE, MPI_MAX, WORLD);
    return time;
}

static double target_of(const char *name, int count)
{
    if (ranks > 2)
        return 0.9;
    if ((strcmp(name, "Allgather") == 0 || strcmp(name, "Alltoall") == 0) && count <= 1024)
        return 2;
    if (strcmp(name, "Allreduce") == 0 && (count == 1 || count == 100000))
        return count == 1 ? 3 : 1.2;
    return count == 0 ? 3 : 0.9;
}

static void compare(const struct collective *collective, int count, bool prints)
{
    char symbol[32];
    snprintf(symbol, sizeof symbol, "PMPI_%s", collective->name);
    void *mpis = dlsym(dlopen(BUILT_MPI_LIBRARY, RTLD_LAZY), symbol);
    double theirs[TURNS], ours[TURNS], ratios[TURNS];
    for (int turn = 0; turn < TURNS; turn++) {
        theirs[turn] = time_batch(collective, mpis, count);
        ours[turn] = time_batch(collective, collective->function, count);
        ratios[turn] = theirs[turn] / ours[turn];
    }
    double ratio = median(ratios), target = target_of(collective->name, count);
    if (prints)
        printf("%-10s %9d %11.0f %9.0f %8.2fx %6.1fx%s\n", collective->name, 8 * count,
               median(theirs), median(ours), ratio, target, ratio < target ? "  MISSED" : "");
}

static void compare_all(void)
{
    static const int counts[] = {1, 16, 128, 1024, 2048, 4096, 8192, 100000, 1000000};
    int rank;
    MPI_Comm_rank(WORLD, &rank);
    MPI_Comm_size(WORLD, &ranks);
    for (int i = 0; i < MOST_DOUBLES; i++)
        in[i] = out[i] = i;
    if (rank == 0)
        printf("Collectives on %d ranks, ns, median of %d turns; the MPI is " BUILT_MPI_NAME "\n"
               "%-10s %9s %11s %9s %9s %7s\n",
               ranks, TURNS, "", "bytes", "MPI", "select", "ratio", "target");
    compare(&collectives[0], 0, rank == 0);
    for (int i = 1; i < ARRAY_LENGTH(collectives); i++) {
        int sizes = i < FIRST_FLAT ? ARRAY_LENGTH(counts) - (ranks > 2) : 1;
        for (int size = 0; size < sizes; size++)
            compare(&collectives[i], counts[size], rank == 0);
    }
}

__attribute__((noinline)) static void measured_rounds(const struct collective *collective,
                                                      long rounds)
{
    collective->repeat(collective->function, 1, rounds);
    __asm__(""); /* no tail call, which would end the count */
}

int main(int argc, char **argv)
{
    MPI_Init(NULL, NULL);
    for (int i = 0; argc == 3 && i < ARRAY_LENGTH(collectives); i++) {
        if (strcmp(argv[2], collectives[i].name) != 0)
            continue;
        collectives[i].repeat(collectives[i].function, 1, 10);
        measured_rounds(&collectives[i], strtol(argv[1], NULL, 10));
    }
    if (argc == 1)
        compare_all();
    return MPI_Finalize();
}
