/* Sessions and handles. Needs PVARIUM_DIMS_ENGINE=own, whose grids work without MPI_Init. */
#include "mpit_test.h"

#include <pthread.h>
#include <signal.h>
#include <sys/time.h>

static void make_grid(void)
{
    OK(MPI_Dims_create(720720, 4, (int[4]){0}));
}

static MPI_T_pvar_handle new_counter(MPI_T_pvar_session session)
{
    return new_pvar(session, "dims_calls", MPI_T_PVAR_CLASS_COUNTER);
}

static MPI_T_pvar_handle new_timer(MPI_T_pvar_session session)
{
    return new_pvar(session, "dims_bal", MPI_T_PVAR_CLASS_TIMER);
}

TEST(counters_count_from_their_allocation)
{
    MPI_T_pvar_session session = new_session();
    MPI_T_pvar_handle early = new_counter(session);
    make_grid();
    MPI_T_pvar_handle late = new_counter(session);
    make_grid();
    assert_int_equal(count_in(session, early), 2);
    assert_int_equal(count_in(session, late), 1);
}

TEST(timers_run_only_in_the_session_that_started_them)
{
    MPI_T_pvar_session a = new_session(), b = new_session();
    MPI_T_pvar_handle in_a = new_timer(a), in_b = new_timer(b);
    new_counter(a);
    OK(MPI_T_pvar_start(a, MPI_T_PVAR_ALL_HANDLES));
    OK(MPI_T_pvar_start(a, MPI_T_PVAR_ALL_HANDLES));
    make_grid();
    double first = real_in(a, in_a);
    assert_true(first > 0 && real_in(b, in_b) == 0);

    OK(MPI_T_pvar_start(b, in_b));
    OK(MPI_T_pvar_stop(a, MPI_T_PVAR_ALL_HANDLES));
    make_grid();
    double second = real_in(b, in_b);
    assert_true(second > 0 && real_in(a, in_a) == first);

    OK(MPI_T_pvar_start(a, in_a));
    OK(MPI_T_pvar_session_free(&b));
    make_grid();
    assert_true(real_in(a, in_a) > first);
}

TEST(read_only_and_continuous_are_enforced)
{
    MPI_T_pvar_session session = new_session();
    MPI_T_pvar_handle counter = new_counter(session);
    unsigned long long value = 0;
    make_grid();
    REFUSED(MPI_T_pvar_start(session, counter), PVAR_NO_STARTSTOP);
    REFUSED(MPI_T_pvar_stop(session, counter), PVAR_NO_STARTSTOP);
    REFUSED(MPI_T_pvar_write(session, counter, &value), PVAR_NO_WRITE);
    REFUSED(MPI_T_pvar_reset(session, counter), PVAR_NO_WRITE);
    REFUSED(MPI_T_pvar_readreset(session, counter, &value), PVAR_NO_ATOMIC);
    OK(MPI_T_pvar_reset(session, MPI_T_PVAR_ALL_HANDLES));
    assert_int_equal(count_in(session, counter), 1);
}

TEST(wrong_handles_get_codes)
{
    MPI_T_pvar_session session = new_session(), other = new_session(), stale_session = other;
    MPI_T_pvar_handle handle = new_timer(session), stale = handle;
    double value = 0;
    REFUSED(MPI_T_pvar_read(other, handle, &value), INVALID_HANDLE);
    REFUSED(MPI_T_pvar_start(other, handle), INVALID_HANDLE);
    REFUSED(MPI_T_pvar_handle_free(other, &handle), INVALID_HANDLE);
    REFUSED(MPI_T_pvar_read(session, handle, NULL), INVALID);
    REFUSED(MPI_T_pvar_read(session, MPI_T_PVAR_ALL_HANDLES, &value), INVALID_HANDLE);
    REFUSED(MPI_T_pvar_write(session, MPI_T_PVAR_ALL_HANDLES, &value), INVALID_HANDLE);
    REFUSED(MPI_T_pvar_readreset(session, MPI_T_PVAR_ALL_HANDLES, &value), INVALID_HANDLE);

    OK(MPI_T_pvar_handle_free(session, &handle));
    OK(MPI_T_pvar_session_free(&other));
    assert_true(handle == MPI_T_PVAR_HANDLE_NULL && other == MPI_T_PVAR_SESSION_NULL);
    new_timer(session);
    REFUSED(MPI_T_pvar_read(session, stale, &value), INVALID_HANDLE);
    REFUSED(MPI_T_pvar_read(session, handle, &value), INVALID_HANDLE);
    REFUSED(MPI_T_pvar_start(stale_session, MPI_T_PVAR_ALL_HANDLES), INVALID_SESSION);

    int count = 7;
    REFUSED(MPI_T_pvar_handle_alloc(session, 1 << 30, NULL, &stale, &count), INVALID_INDEX);
    assert_true(stale == MPI_T_PVAR_HANDLE_NULL && count == 0);
}

TEST(the_last_finalize_ends_all_handles)
{
    MPI_T_pvar_session session = new_session();
    MPI_T_cvar_handle cvar = new_cvar("PVARIUM_QUIET");
    MPI_T_pvar_handle counter = new_counter(session);
    OK(close_mpit(NULL));
    assert_int_equal(MPI_T_pvar_read(session, counter, &(uint64_t){0}),
                     can_mpit_close() ? MPI_T_ERR_NOT_INITIALIZED : MPI_T_ERR_INVALID_SESSION);
    OK(open_mpit(NULL));
    REFUSED(MPI_T_pvar_start(session, MPI_T_PVAR_ALL_HANDLES), INVALID_SESSION);
    REFUSED(MPI_T_cvar_read(cvar, &(int){0}), INVALID_HANDLE);
}

TEST(cvars_take_legal_values_in_time)
{
    MPI_T_cvar_handle verbose = new_cvar("PVARIUM_DIMS_VERBOSE"), map = new_cvar("PVARIUM_MAP");
    int value, initialized;
    OK(MPI_T_cvar_write(verbose, &(int){1}));
    REFUSED(MPI_T_cvar_write(verbose, &(int){2}), INVALID);
    OK(MPI_T_cvar_read(verbose, &value));
    assert_int_equal(value, 1);
    OK(MPI_T_cvar_write(verbose, &(int){0}));
    OK(MPI_T_cvar_handle_free(&verbose));
    assert_true(verbose == MPI_T_CVAR_HANDLE_NULL);

    MPI_Initialized(&initialized);
    assert_int_equal(MPI_T_cvar_write(map, &(int){0}),
                     initialized ? MPI_T_ERR_CVAR_SET_NEVER : MPI_SUCCESS);
}

#ifdef MPICH
TEST(mpichs_strings_are_true_and_bounded)
{
    static char value[4096];
    static bool was_written;
    MPI_T_cvar_handle handle = new_cvar("MPIR_CVAR_NAMESERV_FILE_PUBDIR");
    OK(MPI_T_cvar_read(handle, value));
    assert_string_equal(value, was_written ? "written" : getenv("MPIR_CVAR_NAMESERV_FILE_PUBDIR"));
    memset(value, 'x', 3000);
    REFUSED(MPI_T_cvar_write(handle, value), INVALID);
    OK(MPI_T_cvar_write(handle, "written"));
    was_written = true;
}

TEST(mpichs_algorithm_cvars_take_only_their_algorithms)
{
    /* auto, nb and pairwise_exchange */
    MPI_T_cvar_handle handle = new_cvar("MPIR_CVAR_ALLTOALL_INTER_ALGORITHM");
    OK(MPI_T_cvar_write(handle, &(int){2}));
    REFUSED(MPI_T_cvar_write(handle, &(int){3}), INVALID);
    REFUSED(MPI_T_cvar_write(handle, &(int){-1}), INVALID);
    OK(MPI_T_cvar_write(handle, &(int){0}));
}
#endif

static struct {
    MPI_T_pvar_session session;
    MPI_T_pvar_handle timer, links;
    volatile sig_atomic_t samples, failures;
} sampled;

static void sample(int signal)
{
    static char links[1 << 16];
    (void)signal;
    sampled.failures += MPI_T_pvar_start(sampled.session, MPI_T_PVAR_ALL_HANDLES) ||
                        MPI_T_pvar_read(sampled.session, sampled.timer, &(double){0}) ||
                        MPI_T_pvar_read(sampled.session, sampled.links, links) ||
                        MPI_T_pvar_stop(sampled.session, sampled.timer);
    sampled.samples++;
}

TEST(a_signal_handler_may_interrupt_other_calls)
{
    sampled.session = new_session();
    sampled.timer = new_timer(sampled.session);
    sampled.links = new_pvar(sampled.session, "map_links", MPI_T_PVAR_CLASS_GENERIC);
    sampled.samples = 0;
    sigaction(SIGALRM, &(struct sigaction){.sa_handler = sample, .sa_flags = SA_RESTART}, NULL);
    setitimer(ITIMER_REAL, &(struct itimerval){{0, 200}, {0, 200}}, NULL);
    while (sampled.samples < 300) {
        MPI_T_pvar_handle handle = new_timer(sampled.session);
        OK(MPI_T_pvar_handle_free(sampled.session, &handle));
    }
    setitimer(ITIMER_REAL, &(struct itimerval){0}, NULL);
    assert_int_equal(sampled.failures, 0);
}

static void *churn(void *failures)
{
    int index = pvar_index("dims_bal", MPI_T_PVAR_CLASS_TIMER);
    for (int round = 0; round < 5000; round++) {
        MPI_T_pvar_session session;
        MPI_T_pvar_handle timer;
        double seconds = 0;
        *(int *)failures += MPI_T_pvar_session_create(&session) ||
                            MPI_T_pvar_handle_alloc(session, index, NULL, &timer, &(int){0}) ||
                            MPI_T_pvar_start(session, MPI_T_PVAR_ALL_HANDLES) ||
                            MPI_Dims_create(720720, 4, (int[4]){0}) ||
                            MPI_T_pvar_read(session, timer, &seconds) || seconds <= 0 ||
                            MPI_T_pvar_session_free(&session);
    }
    return NULL;
}

TEST(threads_keep_their_own_sessions)
{
    MPI_T_pvar_session session = new_session();
    MPI_T_pvar_handle calls = new_counter(session);
    pthread_t threads[4];
    int failures[4] = {0};
    for (int i = 0; i < 4; i++)
        pthread_create(&threads[i], NULL, churn, &failures[i]);
    for (int i = 0; i < 4; i++) {
        pthread_join(threads[i], NULL);
        assert_int_equal(failures[i], 0);
    }
    assert_int_equal(count_in(session, calls), 4 * 5000);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        WITH_MPIT(counters_count_from_their_allocation),
        WITH_MPIT(timers_run_only_in_the_session_that_started_them),
        WITH_MPIT(read_only_and_continuous_are_enforced),
        WITH_MPIT(wrong_handles_get_codes),
        WITH_MPIT(the_last_finalize_ends_all_handles),
        WITH_MPIT(cvars_take_legal_values_in_time),
#ifdef MPICH
        WITH_MPIT(mpichs_strings_are_true_and_bounded),
        WITH_MPIT(mpichs_algorithm_cvars_take_only_their_algorithms),
#endif
        WITH_MPIT(a_signal_handler_may_interrupt_other_calls),
        WITH_MPIT(threads_keep_their_own_sessions),
    };
    return RUN_IN_EVERY_PHASE(tests);
}
