/* Helpers for the cmocka programs that check what each MPI call adds to the traffic pvars. With
 * -DLARGE they call the _c forms. */
#ifndef PVARIUM_TESTS_TRAFFIC_TEST_H
#define PVARIUM_TESTS_TRAFFIC_TEST_H

#include "job_test.h"

#include <stdio.h>

#if defined LARGE && MPI_VERSION >= 4
#define SIZED(name) MPI_##name##_c
typedef MPI_Count count_t;
typedef MPI_Aint displacement_t;
#else
#define SIZED(name) MPI_##name
typedef int count_t;
typedef int displacement_t;
#endif

enum {
    MOST_RANKS = 16,
    TRIPLE_BYTES = 3 * sizeof(int)
};

static int next, previous;
static MPI_Datatype triple; /* every other int of five */

static struct watched {
    char name[64];
    MPI_T_pvar_handle handle;
} watched[1024];
static int watched_count;

static inline unsigned long long take(MPI_T_pvar_handle handle)
{
    unsigned long long value;
    OK(MPI_T_pvar_readreset(session, handle, &value));
    return value;
}

static inline void forget_calls(void)
{
    OK(MPI_T_pvar_reset(session, MPI_T_PVAR_ALL_HANDLES));
}

/* Since forget_calls. */
static inline unsigned long long counted(const char *name)
{
    int index = 0;
    while (strcmp(watched[index].name, name) != 0)
        assert_true(++index < watched_count);
    return count_in(session, watched[index].handle);
}

/* That since forget_calls the counters of this function, and of no other, have moved. */
static inline void expect_only(const char *function, unsigned long long calls,
                               unsigned long long bytes)
{
    char calls_name[64], bytes_name[64];
    snprintf(calls_name, sizeof calls_name, "mpi_%s_calls", function);
    snprintf(bytes_name, sizeof bytes_name, "mpi_%s_bytes", function);
    int found = 0;
    for (int i = 0; i < watched_count; i++) {
        unsigned long long wanted = strcasecmp(watched[i].name, calls_name) == 0   ? calls
                                    : strcasecmp(watched[i].name, bytes_name) == 0 ? bytes
                                                                                   : 0;
        unsigned long long value = count_in(session, watched[i].handle);
        found += wanted > 0;
        if (value != wanted)
            fail_msg("rank %d after MPI_%s: %s is %llu, not %llu", rank, function, watched[i].name,
                     value, wanted);
    }
    assert_int_equal(found, (calls > 0) + (bytes > 0));
}

#define COUNTS_AS(name, bytes, call) (forget_calls(), OK(call), expect_only(name, 1, bytes))
#define CHECK(bytes, name, ...) COUNTS_AS(#name, bytes, MPI_##name(__VA_ARGS__))
#define CHECK_SIZED(bytes, name, ...) COUNTS_AS(#name, bytes, SIZED(name)(__VA_ARGS__))

struct by_peer {
    MPI_T_pvar_handle slots, total;
    int count;
};

/* `figure` is what follows "peer_". */
static inline struct by_peer watch_peers(MPI_T_pvar_session own_session, const char *figure,
                                         MPI_Comm comm)
{
    int var_class = strstr(figure, "bytes") ? MPI_T_PVAR_CLASS_AGGREGATE : MPI_T_PVAR_CLASS_COUNTER;
    char name[64];
    struct by_peer peers;
    snprintf(name, sizeof name, "peer_%s", figure);
    OK(MPI_T_pvar_handle_alloc(own_session, pvar_index(name, var_class), &comm, &peers.slots,
                               &peers.count));
    snprintf(name, sizeof name, "total_%s", figure);
    peers.total = new_pvar(own_session, name, var_class);
    return peers;
}

/* That since the last such check, `amount` went to this peer and nothing to another. */
static inline void expect_peer(MPI_T_pvar_session own_session, struct by_peer peers, int peer,
                               unsigned long long amount)
{
    unsigned long long slots[MOST_RANKS], total;
    OK(MPI_T_pvar_readreset(own_session, peers.slots, slots));
    OK(MPI_T_pvar_readreset(own_session, peers.total, &total));
    for (int i = 0; i < peers.count; i++)
        assert_int_equal(slots[i], i == peer ? amount : 0);
    assert_int_equal(total, amount);
}

static inline void finish(MPI_Request *request)
{
    OK(MPI_Wait(request, MPI_STATUS_IGNORE)); /* NOLINT(clang-analyzer-optin.mpi.MPI-Checker) */
}

static inline void watch_functions(void)
{
    /* Ours come first, and asking past them would start the MPI library's MPI_T, which is slow. */
    int last = pvar_index("mpi_win_free_calls", MPI_T_PVAR_CLASS_COUNTER);
    for (int index = 0; index <= last; index++) {
        struct watched *pvar = &watched[watched_count];
        int var_class;
        OK(MPI_T_pvar_get_info(index, pvar->name, &(int){sizeof pvar->name}, NULL, &var_class, NULL,
                               NULL, NULL, NULL, NULL, NULL, NULL, NULL));
        if (strncmp(pvar->name, "mpi_", 4) == 0 && var_class != MPI_T_PVAR_CLASS_TIMER) {
            OK(MPI_T_pvar_handle_alloc(session, index, NULL, &pvar->handle, &(int){0}));
            watched_count++;
        }
    }
}

/* The argument "threads" asks for MPI_THREAD_MULTIPLE. */
static inline void start_watched_job(char **argv)
{
    bool threads = argv[1] && strcmp(argv[1], "threads") == 0;
    start_job(threads ? MPI_THREAD_MULTIPLE : MPI_THREAD_SINGLE);
    next = (rank + 1) % size;
    previous = (rank + size - 1) % size;
    MPI_Type_vector(3, 1, 2, MPI_INT, &triple);
    MPI_Type_commit(&triple);
    watch_functions();
}

#define RUN_JOB(argv, tests)                                                                       \
    (start_watched_job(argv),                                                                      \
     cmocka_run_group_tests(tests, NULL, NULL) || MPI_Type_free(&triple) || MPI_Finalize())

#endif
