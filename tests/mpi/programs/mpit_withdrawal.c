/* mpit_withdrawal LIBPOOL: libraries that go away under a tool's open handles. */
#include "mpit_test.h"

#include <pthread.h>
#include <semaphore.h>
#include <stdatomic.h>
#include <sys/wait.h>
#include <unistd.h>

static const char *pool_path;

static void take_from(void *pool)
{
    void *(*take)(size_t) = dlsym(pool, "pool_take");
    free(take(10));
}

TEST(dlclose_keeps_indices_and_fails_handles)
{
    MPI_T_pvar_session session = new_session();
    MPI_T_pvar_handle stale = MPI_T_PVAR_HANDLE_NULL;
    int first_index = -1, first_total = -1, total, count;
    for (int round = 0; round < 3; round++) {
        void *pool = dlopen(pool_path, RTLD_NOW);
        int index = pvar_index("pool_taken", MPI_T_PVAR_CLASS_COUNTER);
        MPI_T_pvar_handle handles[] = {
            new_pvar(session, "pool_taken", MPI_T_PVAR_CLASS_COUNTER),
            new_pvar(session, "pool_peak", MPI_T_PVAR_CLASS_HIGHWATERMARK),
            new_pvar(session, "pool_fill_time", MPI_T_PVAR_CLASS_TIMER),
            new_pvar(session, "pool_share", MPI_T_PVAR_CLASS_PERCENTAGE)};
        MPI_T_cvar_handle limit = new_cvar("POOL_LIMIT");
        OK(MPI_T_pvar_start(session, handles[1]));
        OK(MPI_T_pvar_start(session, handles[2]));
        take_from(pool);
        assert_true(count_in(session, handles[0]) == 1 && count_in(session, handles[1]) == 10);
        REFUSED(MPI_T_pvar_read(session, stale, &(uint64_t){0}), INVALID_HANDLE);

        assert_int_equal(dlclose(pool), 0);
        assert_null(dlopen(pool_path, RTLD_NOW | RTLD_NOLOAD));
        for (int i = 0; i < ARRAY_LENGTH(handles); i++)
            REFUSED(MPI_T_pvar_read(session, handles[i], &(uint64_t){0}), INVALID_HANDLE);
        REFUSED(MPI_T_pvar_stop(session, MPI_T_PVAR_ALL_HANDLES), PVAR_NO_STARTSTOP);
        REFUSED(MPI_T_cvar_read(limit, &(int64_t){0}), INVALID_HANDLE);
        REFUSED(MPI_T_cvar_write(limit, &(int64_t){5}), INVALID_HANDLE);
        REFUSED(MPI_T_cvar_handle_alloc(cvar_index("POOL_LIMIT"), NULL, &limit, &count),
                INVALID_INDEX);
        REFUSED(MPI_T_pvar_handle_alloc(session, index, NULL, &stale, &count), INVALID_INDEX);
        OK(MPI_T_pvar_handle_free(session, &handles[1]));
        stale = handles[0];

        char name[32];
        OK(MPI_T_pvar_get_info(index, name, &(int){sizeof name}, NULL, NULL, NULL, NULL, NULL, NULL,
                               NULL, NULL, NULL, NULL));
        assert_string_equal(name, "pool_taken");
        OK(MPI_T_pvar_get_num(&total));
        assert_true(round == 0 || (index == first_index && total == first_total));
        first_index = index;
        first_total = total;
    }
}

static struct {
    void (*action)(void);
    sem_t entered, may_return;
    atomic_bool has_returned;
    MPI_T_pvar_session session;
    MPI_T_pvar_handle handle;
} reader;

static int read_slowly(const struct pvarium_query *query, int *value)
{
    (void)query;
    reader.action();
    *value = 1;
    reader.has_returned = true;
    return PVARIUM_OK;
}

static const struct pvarium_row rows[] = {
    PVARIUM_PVAR_CALLBACK(PVARIUM_STATE, "slow", read_slowly, NULL, NULL, NULL, "D.")};
static const struct pvarium_table table = PVARIUM_TABLE("slow", rows);

static void *read_once(void *unused)
{
    MPI_T_pvar_read(reader.session, reader.handle, &(int){0});
    return unused;
}

static void prepare_reader(void (*action)(void))
{
    publish(&table);
    reader.action = action;
    reader.has_returned = false;
    reader.session = new_session();
    reader.handle = new_pvar(reader.session, "slow", MPI_T_PVAR_CLASS_STATE);
}

static void linger(void)
{
    sem_post(&reader.entered);
    sem_wait(&reader.may_return);
    usleep(50000);
}

static void withdraw(void)
{
    pvarium_withdraw(&table);
}

TEST(withdrawal_waits_for_a_reader_but_not_in_a_forked_child)
{
    pthread_t thread;
    prepare_reader(linger);
    pthread_create(&thread, NULL, read_once, NULL);
    sem_wait(&reader.entered);

    int status;
    if (fork() == 0) {
        alarm(20);
        withdraw();
        _exit(0);
    }
    wait(&status);
    assert_int_equal(status, 0);

    sem_post(&reader.may_return);
    withdraw();
    assert_true(reader.has_returned);
    pthread_join(thread, NULL);
}

/* As when a callback calls exit, and a destructor withdraws. */
TEST(withdrawal_does_not_wait_for_its_own_thread)
{
    prepare_reader(withdraw);
    read_once(NULL);
    REFUSED(MPI_T_pvar_read(reader.session, reader.handle, &(int){0}), INVALID_HANDLE);
}

int main(int argc, char **argv)
{
    const struct CMUnitTest tests[] = {
        WITH_MPIT(dlclose_keeps_indices_and_fails_handles),
        WITH_MPIT(withdrawal_waits_for_a_reader_but_not_in_a_forked_child),
        WITH_MPIT(withdrawal_does_not_wait_for_its_own_thread),
    };
    pool_path = argv[argc - 1];
    sem_init(&reader.entered, 0, 0);
    sem_init(&reader.may_return, 0, 0);
    return cmocka_run_group_tests(tests, NULL, NULL);
}
