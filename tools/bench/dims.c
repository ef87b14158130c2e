/* Times the MPI library's MPI_Dims_create beside pvarium's, in one process with the provider
 * preloaded. Counters are on and timers are stopped. With the argument "first-mpi" or "first-ours"
 * it prints only the nanoseconds of that side's very first call. */
#include "common/array.h"
#include "common/clock.h"
#include "config.h"

#include <dlfcn.h>
#include <mpi.h>
#include <stdbool.h>
#include <stdio.h>
#include <string.h>

typedef int dims_function(int nnodes, int ndims, int *dims);

enum {
    ROUNDS = 3,
    MOST_NUMBERS = 200000,
    MOST_DIMENSIONS = 10
};

struct workload {
    const char *name;
    int (*list_numbers)(int *numbers);
    int fewest_dimensions, most_dimensions;
    double target;
};

static int every_number(int *numbers)
{
    for (int i = 0; i < MOST_NUMBERS; i++)
        numbers[i] = i + 1;
    return MOST_NUMBERS;
}

static int cluster_sizes(int *numbers)
{
    static const int cores[] = {24, 36, 48, 56, 64, 96, 112, 128, 192};
    int count = 0;
    for (int nodes = 1; nodes <= 10000; nodes++)
        for (int i = 0; i < ARRAY_LENGTH(cores); i++)
            numbers[count++] = nodes * cores[i];
    return count;
}

static int highly_composite(int *numbers)
{
    static const int all[] = {
        720720,    1081080,   1441440,   2162160,   2882880,   3603600,    4324320,    6486480,
        7207200,   8648640,   10810800,  14414400,  17297280,  21621600,   32432400,   36756720,
        43243200,  61261200,  73513440,  110270160, 122522400, 147026880,  183783600,  245044800,
        294053760, 367567200, 551350800, 698377680, 735134400, 1102701600, 1396755360, 2095133040};
    memcpy(numbers, all, sizeof all);
    return ARRAY_LENGTH(all);
}

static int random_numbers(int *numbers)
{
    enum {
        COUNT = 20000
    };
    unsigned short seed[3] = {1, 2, 3};
    for (int i = 0; i < COUNT; i++)
        numbers[i] = 1 + (int)(erand48(seed) * 1999999999);
    return COUNT;
}

/* Each number comes once per pass, so that neither side runs on branches that it has just learnt.
 */
static uint64_t time_workload(dims_function *create, const struct workload *workload,
                              const int *numbers, int count)
{
    uint64_t began = clock_nanoseconds();
    for (int ndims = workload->fewest_dimensions; ndims <= workload->most_dimensions; ndims++)
        for (int i = 0; i < count; i++)
            create(numbers[i], ndims, (int[MOST_DIMENSIONS]){0});
    return clock_nanoseconds() - began;
}

static void compare(dims_function *mpis, const struct workload *workload)
{
    static int numbers[MOST_NUMBERS];
    int count = workload->list_numbers(numbers);
    uint64_t best[2] = {UINT64_MAX, UINT64_MAX};
    for (int turn = 0; turn < 2 * ROUNDS; turn++) {
        uint64_t time = time_workload(turn % 2 ? MPI_Dims_create : mpis, workload, numbers, count);
        if (time < best[turn % 2])
            best[turn % 2] = time;
    }
    double calls = (double)count * (workload->most_dimensions - workload->fewest_dimensions + 1);
    double ratio = (double)best[0] / (double)best[1];
    printf("%-34s %11.0f %8.0f %8.1fx %6.0fx%s\n", workload->name, (double)best[0] / calls,
           (double)best[1] / calls, ratio, workload->target,
           ratio < workload->target ? "  MISSED" : "");
    fflush(stdout);
}

static void compare_all(dims_function *mpis)
{
    static const struct workload workloads[] = {
        {"every nnodes to 200,000; 2-4 dims", every_number, 2, 4, 5},
        {"nodes x cores; 2-4 dims", cluster_sizes, 2, 4, 15},
        {"highly composite; 3-10 dims", highly_composite, 3, 10, 1000},
        {"random below 2e9; 2-8 dims", random_numbers, 2, 8, 10},
    };
    printf("MPI_Dims_create, ns per call, best of %d rounds; the MPI is " BUILT_MPI_NAME "\n"
           "%-34s %11s %8s %9s %7s\n",
           ROUNDS, "workload", "MPI", "pvarium", "ratio", "target");
    for (int i = 0; i < ARRAY_LENGTH(workloads); i++)
        compare(mpis, &workloads[i]);
}

static void time_first_call(dims_function *create)
{
    int dims[3] = {0};
    clock_nanoseconds();
    uint64_t began = clock_nanoseconds();
    create(4608, ARRAY_LENGTH(dims), dims);
    printf("%llu\n", (unsigned long long)(clock_nanoseconds() - began));
}

int main(int argc, char **argv)
{
    dims_function *mpis = dlsym(dlopen(BUILT_MPI_LIBRARY, RTLD_LAZY), "PMPI_Dims_create");
    if (!mpis || mpis == PMPI_Dims_create) {
        fputs("this benchmark needs libpvarium.so preloaded: use make bench\n", stderr);
        return 1;
    }
    MPI_Init(NULL, NULL);
    if (argc > 1)
        time_first_call(strcmp(argv[1], "first-mpi") == 0 ? mpis : MPI_Dims_create);
    else
        compare_all(mpis);
    return MPI_Finalize();
}
