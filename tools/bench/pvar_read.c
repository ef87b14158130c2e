/* Prints the nanoseconds of one MPI_T_pvar_read of a scalar, as the best of several rounds.
 *
 *   pvar_read NAME      reads that pvar; bench_counter is one that this program publishes
 *   pvar_read --add     only calls counter_update and no_update, for callgrind to count */
#include "common/clock.h"
#include "include/pvarium.h"

#include <mpi.h>
#include <stdio.h>
#include <string.h>

enum {
    ROUNDS = 2000, /* many and short, so that some miss the noise */
    READS = 20000
};

static uint64_t counter;

static const struct pvarium_row rows[] = {
    PVARIUM_PVAR(PVARIUM_COUNTER, "bench_counter", &counter, "calls", "A library's counter.")};
static const struct pvarium_table table = PVARIUM_TABLE("bench", rows);

__attribute__((noinline)) static void counter_update(void)
{
    pvarium_add(&counter, 1);
}

__attribute__((noinline)) static void no_update(void)
{
    __asm__ volatile("");
}

static int find_pvar(const char *wanted)
{
    int count = 0;
    MPI_T_pvar_get_num(&count);
    for (int index = 0; index < count; index++) {
        char name[256];
        if (MPI_T_pvar_get_info(index, name, &(int){sizeof name}, NULL, NULL, NULL, NULL, NULL,
                                NULL, NULL, NULL, NULL, NULL) == MPI_SUCCESS &&
            strcmp(name, wanted) == 0)
            return index;
    }
    return -1;
}

static double time_reads(const char *name)
{
    MPI_T_pvar_session session;
    MPI_T_pvar_handle handle;
    int count = 0, failures = 0;
    MPI_T_pvar_session_create(&session);
    MPI_T_pvar_handle_alloc(session, find_pvar(name), &(MPI_Comm){MPI_COMM_WORLD}, &handle, &count);
    if (count != 1)
        return -1;

    uint64_t best = UINT64_MAX, value;
    for (int round = 0; round < ROUNDS; round++) {
        uint64_t began = clock_nanoseconds();
        for (int i = 0; i < READS; i++)
            failures |= MPI_T_pvar_read(session, handle, &value);
        uint64_t time = clock_nanoseconds() - began;
        best = time < best ? time : best;
    }
    return failures ? -1 : (double)best / READS;
}

int main(int argc, char **argv)
{
    if (argc != 2)
        return 2;
    if (strcmp(argv[1], "--add") == 0) {
        counter_update();
        no_update();
        return 0;
    }
    pvarium_publish(&table, NULL, 0);
    MPI_Init(NULL, NULL);
    MPI_T_init_thread(MPI_THREAD_SINGLE, &(int){0});
    double nanoseconds = time_reads(argv[1]);
    if (nanoseconds < 0)
        fprintf(stderr, "pvar_read: cannot read %s as a scalar\n", argv[1]);
    else
        printf("%.1f\n", nanoseconds);
    MPI_T_finalize();
    MPI_Finalize();
    return nanoseconds < 0;
}
