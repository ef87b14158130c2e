/* steered [threads|nonblocking|locked|spawn|CVAR]...: checks its own sums on overlapping
 * communicators until a file named "stop" appears, and then prints its number of rounds. In each
 * round it also checks that STEERED_MODE and each int CVAR are equal on all ranks. */
#include "include/pvarium.h"

#include <errno.h>
#include <mpi.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>
#include <unistd.h>

enum {
    MOST_WATCHED = 8,
    MOST_ELEMENTS = 3000,
    MOST_REDUCED = 500, /* MPICH 4.0 gets more wrong on uneven nodes */
    COMMS = 4,
    RENEWAL = 25,
    UNLUCKY = 13
};

static int rank, size, mode;
static double gain;
static char label[16];
static uint64_t rounds, pause_ms = 250;
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;

static void require(int condition, const char *what)
{
    if (!condition) {
        fprintf(stderr, "steered: wrong %s on rank %d\n", what, rank);
        MPI_Abort(MPI_COMM_WORLD, 99);
    }
}

static int wait_for_lock(const struct pvarium_change *change)
{
    (void)change;
    pthread_mutex_lock(&lock);
    pthread_mutex_unlock(&lock);
    return PVARIUM_OK;
}

static int change_mode(const struct pvarium_change *change)
{
    wait_for_lock(change);
    return change->integer == UNLUCKY && rank == size - 1 ? PVARIUM_NOT_NOW : PVARIUM_OK;
}

static int read_guarded(const struct pvarium_query *query, uint64_t *value)
{
    (void)query;
    pthread_mutex_lock(&lock);
    *value = 40 + rank;
    pthread_mutex_unlock(&lock);
    return PVARIUM_OK;
}

static const struct pvarium_row rows[] = {
    PVARIUM_PVAR(PVARIUM_LEVEL, "steered_pause_ms", &pause_ms, "ms", "Not in a base unit."),
    PVARIUM_PVAR(PVARIUM_COUNTER, "steered_rounds", &rounds, "rounds", "With \\ and \" and\nmore."),
    PVARIUM_PVAR_CALLBACK(PVARIUM_SIZE, "steered_guarded", read_guarded, NULL, NULL, "bytes", "D."),
    PVARIUM_CVAR_INT(PVARIUM_SCOPE_ALL_EQ, "STEERED_MODE", &mode, 0, 1000, change_mode, "D."),
    PVARIUM_CVAR_DOUBLE(PVARIUM_SCOPE_LOCAL, "STEERED_GAIN", &gain, 0, 1.5, wait_for_lock, "D."),
    PVARIUM_CVAR_STRING(PVARIUM_SCOPE_LOCAL, "STEERED_LABEL", label, NULL, "D.")};
static const struct pvarium_table table = PVARIUM_TABLE("steered", rows);

/* Each member gives its number plus one, times a factor that is new in each round and element. */
static void check_sums(MPI_Comm comm)
{
    static const int counts[] = {1, 60, MOST_ELEMENTS};
    static int own[MOST_ELEMENTS], all[MOST_ELEMENTS], at_root[MOST_ELEMENTS],
        prefix[MOST_ELEMENTS];
    int member, members, count = counts[rounds % 3];
    MPI_Comm_rank(comm, &member);
    MPI_Comm_size(comm, &members);
    int root = (int)(rounds / 3 % members), base = (int)(rounds % 1000);
    for (int i = 0; i < count; i++)
        own[i] = (member + 1) * (base + i);
    MPI_Allreduce(own, all, count, MPI_INT, MPI_SUM, comm);
    MPI_Reduce(own, at_root, MIN(count, MOST_REDUCED), MPI_INT, MPI_SUM, 0, comm);
    MPI_Scan(own, prefix, count, MPI_INT, MPI_SUM, comm);
    MPI_Bcast(own, count, MPI_INT, root, comm);
    MPI_Barrier(comm);
    for (int i = 0; i < count; i++) {
        require(all[i] == members * (members + 1) / 2 * (base + i), "allreduce");
        require(member != 0 || i >= MOST_REDUCED || at_root[i] == all[i], "reduce");
        require(prefix[i] == (member + 1) * (member + 2) / 2 * (base + i), "scan");
        require(own[i] == (root + 1) * (base + i), "broadcast");
    }
}

static MPI_T_cvar_handle watched[MOST_WATCHED];
static int watched_count;

static void watch(const char *name)
{
    int index;
    require(!MPI_T_cvar_get_index(name, &index) &&
                !MPI_T_cvar_handle_alloc(index, NULL, &watched[watched_count++], &(int){0}),
            name);
}

/* Returns whether to go on. */
static int check_agreement(void)
{
    int most[1 + 2 * MOST_WATCHED] = {access("stop", F_OK) == 0};
    for (int i = 0; i < watched_count; i++) {
        MPI_T_cvar_read(watched[i], &most[1 + 2 * i]);
        most[2 + 2 * i] = -most[1 + 2 * i];
    }
    MPI_Allreduce(MPI_IN_PLACE, most, 1 + 2 * watched_count, MPI_INT, MPI_MAX, MPI_COMM_WORLD);
    for (int i = 0; i < watched_count; i++)
        require(most[1 + 2 * i] == -most[2 + 2 * i], "agreement");
    return !most[0];
}

static void *wait_for_all(void *comm)
{
    MPI_Barrier(*(MPI_Comm *)comm);
    return NULL;
}

static void prepare(const char *word)
{
    MPI_Comm world = MPI_COMM_WORLD;
    if (strcmp(word, "threads") == 0) {
        pthread_t thread;
        pthread_create(&thread, NULL, wait_for_all, &world);
        pthread_join(thread, NULL);
    } else if (strcmp(word, "nonblocking") == 0) {
        MPI_Request request;
        MPI_Ibcast(&mode, 0, MPI_INT, 0, world, &request);
        MPI_Wait(&request, MPI_STATUS_IGNORE);
    } else if (strcmp(word, "spawn") == 0) {
        MPI_Comm children;
        MPI_Comm_spawn(program_invocation_name, MPI_ARGV_NULL, 1, MPI_INFO_NULL, 0, world,
                       &children, MPI_ERRCODES_IGNORE);
        MPI_Comm_disconnect(&children);
    } else if (strcmp(word, "locked") == 0) {
        pthread_mutex_lock(&lock);
    } else {
        watch(word);
    }
}

int main(int argc, char **argv)
{
    int is_threaded = argc > 1 && strcmp(argv[1], "threads") == 0;
    pvarium_publish(&table, NULL, 0);
    MPI_Init_thread(NULL, NULL, is_threaded ? MPI_THREAD_MULTIPLE : MPI_THREAD_SINGLE, &(int){0});
    MPI_Comm parent;
    MPI_Comm_get_parent(&parent);
    if (parent != MPI_COMM_NULL) {
        MPI_Comm_disconnect(&parent);
        return MPI_Finalize();
    }
    MPI_T_init_thread(MPI_THREAD_SINGLE, &(int){0});
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Comm_size(MPI_COMM_WORLD, &size);
    watch("STEERED_MODE");
    for (int i = 1; i < argc; i++)
        prepare(argv[i]);
    MPI_Comm comms[COMMS];
    const int colours[COMMS] = {rank > 0, rank < size - 1, rank % 2, 0};
    for (int i = 0; i < COMMS; i++)
        MPI_Comm_split(MPI_COMM_WORLD, colours[i], -rank, &comms[i]);

    for (; check_agreement(); pvarium_add(&rounds, 1)) {
        /* Open MPI reads its algorithms when it makes a communicator. */
        if (rounds % RENEWAL == 0) {
            int renewed = (int)(rounds / RENEWAL % COMMS);
            MPI_Comm_free(&comms[renewed]);
            MPI_Comm_split(MPI_COMM_WORLD, colours[renewed], -rank, &comms[renewed]);
        }
        check_sums(comms[rounds / 7 % COMMS]);
        check_sums(comms[rounds % COMMS]);
        MPI_Sendrecv_replace(&(double){0}, 1, MPI_DOUBLE, (rank + 1) % size, 0,
                             (rank + size - 1) % size, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
        usleep(1000);
    }
    if (argc > 1 && strcmp(argv[argc - 1], "locked") == 0)
        pthread_mutex_unlock(&lock);
    if (rank == 0)
        printf("%llu\n", (unsigned long long)rounds);
    MPI_T_finalize();
    return MPI_Finalize();
}
