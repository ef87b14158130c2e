/* What pvarium's collectives hold on communicators, and how they live beside the rest of MPI. The
 * job starts with PVARIUM_COLL=host, so that nothing is prepared on MPI_COMM_WORLD. */
#include "coll_test.h"

#include <dirent.h>
#include <fcntl.h>
#include <malloc.h>
#include <pthread.h>
#include <sched.h>
#include <sys/syscall.h>
#include <unistd.h>

enum {
    MOST_COMMS = 3000,
    THREADS = 3
};

static MPI_Comm comms[MOST_COMMS];

static int count_mappings(void)
{
    FILE *maps = fopen("/proc/self/maps", "r");
    char line[512];
    int count = 0;
    while (fgets(line, sizeof line, maps))
        count += strstr(line, "memfd:pvarium") != NULL;
    fclose(maps);
    return count;
}

static int count_files(void)
{
    DIR *files = opendir("/proc/self/fd");
    int count = 0;
    while (readdir(files))
        count++;
    closedir(files);
    return count;
}

/* As many as the MPI library gives, up to MOST_COMMS. */
static int make_comms(bool uses_them)
{
    int count = 0;
    OK(MPI_Comm_set_errhandler(WORLD, MPI_ERRORS_RETURN));
    while (count < MOST_COMMS && MPI_Comm_dup(WORLD, &comms[count]) == MPI_SUCCESS) {
        if (uses_them)
            expect_sum(comms[count], "hierarchical");
        count++;
    }
    OK(MPI_Comm_set_errhandler(WORLD, MPI_ERRORS_ARE_FATAL));
    return count;
}

static void free_comms(int count)
{
    for (int i = 0; i < count; i++)
        OK(MPI_Comm_free(&comms[i]));
}

TEST(thousands_of_communicators_take_a_few_context_ids_and_leave_nothing)
{
    int unused = make_comms(false), files = count_files();
    free_comms(unused);
    choose("PVARIUM_COLL", "select");
    int used = make_comms(true);
    assert_true(unused > 2000 && used >= unused - 10);
    assert_in_range(count_mappings(), 0, 64);
    free_comms(used);
    assert_int_equal(count_mappings(), 0);
    assert_int_equal(count_files(), files);
    assert_int_equal(make_comms(false), unused);

    /* Now the MPI library has no context id to spare, unless it has more than MOST_COMMS. */
    OK(MPI_Comm_set_errhandler(comms[0], MPI_ERRORS_ARE_FATAL));
    expect_sum(comms[0], unused < MOST_COMMS ? "flat" : "hierarchical");
    free_comms(unused);
}

static void churn(int times)
{
    for (int i = 0; i < times; i++) {
        MPI_Comm comm;
        OK(MPI_Comm_split(WORLD, 0, (rank + i) % size, &comm));
        OK(MPI_Bcast(&(int){0}, 1, MPI_INT, i % size, comm));
        OK(MPI_Comm_free(&comm));
    }
}

TEST(the_heap_does_not_grow)
{
    force("bcast", "hierarchical");
    /* The MPI library's pools grow now and then, and a leak in every round. */
    int rounds_that_grew = 0;
    for (int round = 0; round < 8; round++) {
        size_t before = mallinfo2().uordblks;
        churn(100);
        rounds_that_grew += mallinfo2().uordblks >= before + (size_t)16 * 100;
    }
    assert_in_range(rounds_that_grew, 0, 6);
    assert_int_equal(count_mappings(), 0);
    force("bcast", "auto");
}

static int sum_while_dying(MPI_Comm comm, int keyval, void *value, void *calls)
{
    (void)keyval, (void)value;
    int ranks = 0;
    MPI_Allreduce(&(int){1}, &ranks, 1, MPI_INT, MPI_SUM, comm);
    *(int *)calls += ranks == size;
    return MPI_SUCCESS;
}

static int count_copy(MPI_Comm comm, int keyval, void *calls, void *value, void *copy, int *copied)
{
    (void)comm, (void)keyval, (void)value, (void)copy;
    *(int *)calls += 100;
    *copied = false;
    return MPI_SUCCESS;
}

TEST(attributes_are_not_copied_and_their_destructors_may_communicate)
{
    MPI_Comm comm;
    int keyval, calls = 0;
    OK(MPI_Comm_create_keyval(count_copy, sum_while_dying, &keyval, &calls));
    OK(MPI_Comm_dup(WORLD, &comm));
    OK(MPI_Comm_set_attr(comm, keyval, NULL));
    expect_sum(comm, "hierarchical");
    OK(MPI_Comm_free(&comm));
    assert_int_equal(calls, 1);
    assert_int_equal(count_mappings(), 0);
    OK(MPI_Comm_free_keyval(&keyval));
}

/* The root returns to here, and an optimising compiler lets the others return to the MPI library.
 */
static int broadcast_when_copied(MPI_Comm comm, int keyval, void *word, void *value, void *copy,
                                 int *copied)
{
    (void)keyval, (void)value, (void)copy;
    *copied = false;
    if (rank != 0)
        return MPI_Bcast(word, 1, MPI_INT, 0, comm);
    OK(MPI_Bcast(&(int){7}, 1, MPI_INT, 0, comm));
    *(int *)word = 7;
    return MPI_SUCCESS;
}

TEST(a_collective_in_a_callback_runs_alike_however_it_is_called)
{
    MPI_Comm comm, copy;
    int keyval, word = 0;
    OK(MPI_Comm_create_keyval(broadcast_when_copied, MPI_COMM_NULL_DELETE_FN, &keyval, &word));
    OK(MPI_Comm_dup(WORLD, &comm));
    OK(MPI_Comm_set_attr(comm, keyval, NULL));
    force("bcast", "hierarchical");
    RUNS("bcast", "hierarchical", MPI_Comm_dup(comm, &copy));
    force("bcast", "auto");
    assert_int_equal(word, 7);
    OK(MPI_Comm_free(&copy));
    OK(MPI_Comm_free(&comm));
    OK(MPI_Comm_free_keyval(&keyval));
}

/* The first call on a communicator may make others, which Open MPI would hold up for ever. */
TEST(a_first_call_does_not_wait_for_a_pending_duplicate)
{
    MPI_Comm comm, promised;
    MPI_Request request;
    OK(MPI_Comm_dup(WORLD, &comm));
    if (rank == 0)
        OK(MPI_Comm_idup(WORLD, &promised, &request));
    expect_sum(comm, IS_MPICH ? "hierarchical" : "flat");
    if (rank != 0)
        OK(MPI_Comm_idup(WORLD, &promised, &request));
    OK(MPI_Wait(&request, MPI_STATUS_IGNORE)); /* NOLINT(clang-analyzer-optin.mpi.MPI-Checker) */
    OK(MPI_Comm_free(&comm));
    expect_sum(promised, "hierarchical");
    OK(MPI_Comm_free(&promised));
}

/* Rank 0's long send ends only if rank 1 makes progress while it waits in the barrier. */
TEST(a_rank_that_waits_keeps_mpi_progressing)
{
    static char data[4 << 20];
    MPI_Request request = MPI_REQUEST_NULL;
    if (rank == 1)
        OK(MPI_Irecv(data, sizeof data, MPI_CHAR, MPI_ANY_SOURCE, MPI_ANY_TAG, WORLD, &request));
    OK(MPI_Barrier(WORLD));
    usleep(rank == 0 ? 20000 : 0);
    if (rank == 0)
        OK(MPI_Ssend(data, sizeof data, MPI_CHAR, 1, 77, WORLD));
    RUNS("barrier", "hierarchical", MPI_Barrier(WORLD));
    MPI_Status status;
    OK(MPI_Wait(&request, &status)); /* NOLINT(clang-analyzer-optin.mpi.MPI-Checker) */
    assert_true(rank != 1 || status.MPI_TAG == 77);
}

static bool reports_yields;

/* In place of libc's. The MPI library and a shim yield too, so it looks at who calls. */
int sched_yield(void)
{
    Dl_info caller;
    if (reports_yields && dladdr(__builtin_return_address(0), &caller) &&
        strstr(caller.dli_fname, BUILT_RUNTIME))
        close(creat("yielded", 0600));
    return (int)syscall(SYS_sched_yield);
}

/* Rank 1 comes only once rank 0, on its node, has yielded. */
TEST(a_rank_that_waits_yields_its_core)
{
    OK(MPI_Barrier(WORLD));
    reports_yields = rank == 0;
    for (int naps = 0; rank == 1 && access("yielded", F_OK) != 0; naps++) {
        assert_true(naps < 30000);
        usleep(1000);
    }
    RUNS("barrier", "hierarchical", MPI_Barrier(WORLD));
    reports_yields = false;
}

/* Each would go by another algorithm than its partner if pvarium took it for the program's. */
TEST(mpi_io_keeps_the_mpis_collectives_though_ranks_differ_in_counting)
{
    MPI_T_pvar_handle barriers = watch_choice("barrier", "hierarchical");
    MPI_T_pvar_handle sums = watch_choice("allreduce", "hierarchical");
    set_int("PVARIUM_TRAFFIC", rank % 2);
    MPI_File file;
    OK(MPI_File_open(WORLD, "data", MPI_MODE_CREATE | MPI_MODE_RDWR, MPI_INFO_NULL, &file));
    OK(MPI_File_set_view(file, 0, MPI_INT, MPI_INT, "native", MPI_INFO_NULL));
    OK(MPI_File_write_at_all(file, rank, &rank, 1, MPI_INT, MPI_STATUS_IGNORE));
    OK(MPI_File_set_size(file, 64));
    OK(MPI_File_close(&file));
    assert_int_equal(final_count(barriers) + final_count(sums), 0);
    expect_sum(WORLD, "hierarchical");
    set_int("PVARIUM_TRAFFIC", true);
}

static void *sum_often(void *place)
{
    MPI_Comm *own = place;
    int number = (int)(own - comms), wrong = 0;
    for (int i = 0; i < 40; i++) {
        MPI_Comm comm;
        MPI_Comm_dup(*own, &comm);
        for (int call = 0, sum; call < 5; call++) {
            MPI_Allreduce(&(int){1000 * number + call}, &sum, 1, MPI_INT, MPI_SUM, comm);
            wrong += sum != size * (1000 * number + call);
        }
        MPI_Comm_free(&comm);
    }
    return wrong ? NULL : place;
}

TEST(threads_reduce_at_once_through_one_parent)
{
    static const char *const algorithms[] = {"hierarchical", "butterfly"};
    choose("PVARIUM_COLL", "select");
    expect_sum(WORLD, "hierarchical");
    for (int a = 0; a < ARRAY_LENGTH(algorithms); a++) {
        force("allreduce", algorithms[a]);
        MPI_T_pvar_handle chosen = watch_choice("allreduce", algorithms[a]);
        pthread_t threads[THREADS];
        for (int i = 0; i < THREADS; i++) {
            OK(MPI_Comm_dup(WORLD, &comms[i]));
            OK(pthread_create(&threads[i], NULL, sum_often, &comms[i]));
        }
        for (int i = 0; i < THREADS; i++) {
            void *verdict;
            OK(pthread_join(threads[i], &verdict));
            assert_non_null(verdict);
        }
        assert_int_equal(final_count(chosen), THREADS * 40 * 5);
        free_comms(THREADS);
    }
    force("allreduce", "auto");
}

static void *enter_barrier(void *comm)
{
    MPI_Barrier(*(MPI_Comm *)comm);
    return NULL;
}

TEST(a_first_call_leaves_the_error_handler_alone_while_it_waits)
{
    MPI_Comm comm;
    MPI_Errhandler handler;
    pthread_t thread;
    OK(MPI_Comm_dup(WORLD, &comm));
    if (rank == 0) {
        OK(pthread_create(&thread, NULL, enter_barrier, &comm));
        usleep(20000);
    }
    OK(MPI_Comm_get_errhandler(comm, &handler));
    assert_true(handler == MPI_ERRORS_ARE_FATAL);
    OK(MPI_Errhandler_free(&handler));
    OK(MPI_Barrier(WORLD));
    OK(rank == 0 ? pthread_join(thread, NULL) : MPI_Barrier(comm));
    OK(MPI_Comm_free(&comm));
}

#ifdef MPI_SESSION_NULL
TEST(a_communicator_outlives_another_session)
{
    MPI_Session sessions[2];
    const char *algorithm = IS_MPICH ? "hierarchical" : "flat";
    for (int i = 0; i < 2; i++) {
        MPI_Group all;
        OK(MPI_Session_init(MPI_INFO_NULL, MPI_ERRORS_RETURN, &sessions[i]));
        OK(MPI_Group_from_session_pset(sessions[i], "mpi://WORLD", &all));
        OK(MPI_Comm_create_from_group(all, i ? "second" : "first", MPI_INFO_NULL, MPI_ERRORS_RETURN,
                                      &comms[i]));
        OK(MPI_Group_free(&all));
        expect_sum(comms[i], algorithm);
    }
    for (int i = 0; i < 2; i++) {
        expect_sum(comms[i], algorithm);
        OK(MPI_Comm_free(&comms[i]));
        OK(MPI_Session_finalize(&sessions[i]));
    }
    expect_sum(WORLD, "hierarchical");
}
#endif

int main(int argc, char **argv)
{
    const struct CMUnitTest in_series[] = {
        cmocka_unit_test(thousands_of_communicators_take_a_few_context_ids_and_leave_nothing),
        cmocka_unit_test(the_heap_does_not_grow),
        cmocka_unit_test(attributes_are_not_copied_and_their_destructors_may_communicate),
        cmocka_unit_test(a_collective_in_a_callback_runs_alike_however_it_is_called),
        cmocka_unit_test(a_first_call_does_not_wait_for_a_pending_duplicate),
        cmocka_unit_test(a_rank_that_waits_keeps_mpi_progressing),
        cmocka_unit_test(a_rank_that_waits_yields_its_core),
        cmocka_unit_test(mpi_io_keeps_the_mpis_collectives_though_ranks_differ_in_counting),
    };
    const struct CMUnitTest among_threads[] = {
        cmocka_unit_test(threads_reduce_at_once_through_one_parent),
        cmocka_unit_test(a_first_call_leaves_the_error_handler_alone_while_it_waits),
#ifdef MPI_SESSION_NULL
        cmocka_unit_test(a_communicator_outlives_another_session),
#endif
    };
    bool has_threads = is(argv[argc - 1], "threads");
    start_job(has_threads ? MPI_THREAD_MULTIPLE : MPI_THREAD_SINGLE);
    return has_threads ? RUN_JOB(among_threads) : RUN_JOB(in_series);
}
