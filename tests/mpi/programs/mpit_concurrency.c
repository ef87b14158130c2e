/* Threads and signal handlers on the same handles. CI also runs it under ThreadSanitizer. It starts
 * neither MPI nor the MPI library's MPI_T, which that cannot see into. */
#include "mpit_test.h"

#include <pthread.h>
#include <signal.h>
#include <stdatomic.h>
#include <sys/time.h>

enum {
    THREADS = 4,
    ROUNDS = 20000
};

static uint64_t count;
static double sum;
static int knob;
static struct pvarium_level level;
static struct pvarium_timer timer;
static struct pvarium_event tick;

struct tick {
    int amount;
};

static const struct pvarium_field fields[] = {PVARIUM_FIELD(struct tick, amount)};
static const struct pvarium_row rows[] = {
    PVARIUM_PVAR(PVARIUM_COUNTER, "count", &count, NULL, "D."),
    PVARIUM_PVAR(PVARIUM_AGGREGATE, "sum", &sum, NULL, "D."),
    PVARIUM_PVAR(PVARIUM_HIGHWATERMARK, "peak", &level, NULL, "D."),
    PVARIUM_PVAR(PVARIUM_TIMER, "time", &timer, NULL, "D."),
    PVARIUM_CVAR_INT(PVARIUM_SCOPE_LOCAL, "KNOB", &knob, 0, ROUNDS, NULL, "D."),
    PVARIUM_EVENT("tick", &tick, fields, "D."),
};
static const struct pvarium_table table = PVARIUM_TABLE("lib", rows);

static struct {
    MPI_T_pvar_session session, toggled_session;
    MPI_T_pvar_handle count, sum, peak, toggled_time;
    MPI_T_cvar_handle knob;
    int timer_index;
    _Atomic uint64_t counted, failures, signals, heard, freed;
    double summed;
} shared;

static void open_shared_handles(void)
{
    memset(&shared, 0, sizeof shared);
    shared.session = new_session();
    shared.count = new_pvar(shared.session, "count", MPI_T_PVAR_CLASS_COUNTER);
    shared.sum = new_pvar(shared.session, "sum", MPI_T_PVAR_CLASS_AGGREGATE);
    shared.peak = new_pvar(shared.session, "peak", MPI_T_PVAR_CLASS_HIGHWATERMARK);
    OK(MPI_T_pvar_start(shared.session, shared.peak));
    shared.toggled_session = new_session();
    shared.toggled_time = new_pvar(shared.toggled_session, "time", MPI_T_PVAR_CLASS_TIMER);
    new_pvar(shared.toggled_session, "peak", MPI_T_PVAR_CLASS_HIGHWATERMARK);
    shared.timer_index = pvar_index("time", MPI_T_PVAR_CLASS_TIMER);
    shared.knob = new_cvar("KNOB");
}

static void work(void)
{
    uint64_t began = pvarium_timer_begin(&timer);
    pvarium_add(&count, 1);
    pvarium_add_double(&sum, 0.5);
    pvarium_level_add(&level, 1);
    pvarium_level_add(&level, -1);
    pvarium_raise(&tick, &(struct tick){1}, PVARIUM_REQUIRE_ASYNC_SIGNAL_SAFE);
    pvarium_timer_end(&timer, began);
}

static void harvest(void)
{
    uint64_t counted = 0, peak = 0;
    double summed = 0, seconds = 0;
    shared.failures += MPI_T_pvar_readreset(shared.session, shared.count, &counted) ||
                       MPI_T_pvar_readreset(shared.session, shared.sum, &summed) ||
                       MPI_T_pvar_read(shared.session, shared.peak, &peak) || peak > THREADS + 1 ||
                       MPI_T_pvar_start(shared.toggled_session, MPI_T_PVAR_ALL_HANDLES) ||
                       MPI_T_pvar_read(shared.toggled_session, shared.toggled_time, &seconds) ||
                       seconds > 1e6 ||
                       MPI_T_pvar_reset(shared.toggled_session, MPI_T_PVAR_ALL_HANDLES) ||
                       MPI_T_pvar_stop(shared.toggled_session, MPI_T_PVAR_ALL_HANDLES);
    shared.counted += counted;
    pvarium_add_double(&shared.summed, summed);
}

static void churn(int round)
{
    MPI_T_pvar_handle handle;
    shared.failures += MPI_T_pvar_handle_alloc(shared.toggled_session, shared.timer_index, NULL,
                                               &handle, &(int){0}) ||
                       MPI_T_cvar_write(shared.knob, &round) || pvarium_load(&knob) > ROUNDS ||
                       MPI_T_pvar_handle_free(shared.toggled_session, &handle);
}

static void *work_and_harvest(void *unused)
{
    for (int round = 0; round < ROUNDS; round++) {
        work();
        harvest();
        churn(round);
    }
    return unused;
}

static void in_threads(void *(*body)(void *), void (*meanwhile)(void))
{
    pthread_t threads[THREADS];
    for (int i = 0; i < THREADS; i++)
        pthread_create(&threads[i], NULL, body, NULL);
    if (meanwhile)
        meanwhile();
    for (int i = 0; i < THREADS; i++)
        pthread_join(threads[i], NULL);
}

static void expect_nothing_lost(uint64_t units)
{
    harvest();
    assert_int_equal(shared.failures, 0);
    assert_int_equal(shared.counted, units);
    assert_true(shared.summed == 0.5 * units && count_in(shared.session, shared.peak) >= 1);
    OK(MPI_T_pvar_session_free(&shared.toggled_session));
    assert_int_equal(pvarium_timer_begin(&timer), 0);
}

TEST(threads_on_the_same_handles_lose_nothing)
{
    open_shared_handles();
    in_threads(work_and_harvest, NULL);
    expect_nothing_lost((uint64_t)THREADS * ROUNDS);
}

static void on_signal(int number)
{
    (void)number;
    work();
    harvest();
    shared.signals++;
}

TEST(a_signal_handler_may_interrupt_any_call)
{
    open_shared_handles();
    sigaction(SIGALRM, &(struct sigaction){.sa_handler = on_signal, .sa_flags = SA_RESTART}, NULL);
    setitimer(ITIMER_REAL, &(struct itimerval){{0, 200}, {0, 200}}, NULL);
    uint64_t rounds = 0;
    for (; shared.signals < 2000; rounds++) {
        work();
        harvest();
        churn(1);
    }
    signal(SIGALRM, SIG_IGN);
    setitimer(ITIMER_REAL, &(struct itimerval){0}, NULL);
    expect_nothing_lost(rounds + shared.signals);
}

static void *use_what_is_there(void *unused)
{
    for (int round = 0; round < ROUNDS / 4; round++) {
        MPI_T_pvar_handle handle;
        MPI_T_pvar_handle_alloc(shared.session, shared.timer_index, NULL, &handle, &(int){0});
        MPI_T_pvar_start(shared.session, MPI_T_PVAR_ALL_HANDLES);
        work();
        int status = MPI_T_pvar_read(shared.session, handle, &(double){0});
        shared.failures += status != MPI_SUCCESS && status != MPI_T_ERR_INVALID_HANDLE;
        MPI_T_pvar_handle_free(shared.session, &handle);
    }
    return unused;
}

static void come_and_go(void)
{
    for (int round = 0; round < 500; round++) {
        pvarium_withdraw(&table);
        publish(&table);
    }
}

TEST(a_library_may_come_and_go_under_threads)
{
    open_shared_handles();
    in_threads(use_what_is_there, come_and_go);
    assert_int_equal(shared.failures, 0);
}

#if MPI_VERSION >= 4
static void on_tick(MPI_T_event_instance instance, MPI_T_event_registration registration,
                    MPI_T_cb_safety safety, void *step)
{
    (void)registration, (void)safety;
    int amount = 0;
    shared.failures += MPI_T_event_read(instance, 0, &amount) || amount != 1;
    shared.heard += *(const int *)step;
}

static void on_free(MPI_T_event_registration registration, MPI_T_cb_safety safety, void *step)
{
    (void)registration, (void)safety;
    free(step);
    shared.freed++;
}

static MPI_T_event_registration listen_to_ticks(int *step)
{
    int index;
    MPI_T_event_registration registration;
    OK(MPI_T_event_get_index("tick", &index));
    OK(MPI_T_event_handle_alloc(index, NULL, MPI_INFO_NULL, &registration));
    for (int again = 0; again < 2; again++)
        OK(MPI_T_event_register_callback(registration, MPI_T_CB_REQUIRE_ASYNC_SIGNAL_SAFE,
                                         MPI_INFO_NULL, step, on_tick));
    return registration;
}

static void listen_briefly(void)
{
    for (int round = 0; round < ROUNDS / 4; round++) {
        int *step = calloc(1, sizeof *step);
        OK(MPI_T_event_handle_free(listen_to_ticks(step), step, on_free));
    }
}

TEST(registrations_may_come_and_go_under_threads)
{
    open_shared_handles();
    listen_to_ticks(&(int){1});
    in_threads(work_and_harvest, listen_briefly);
    assert_int_equal(shared.heard, THREADS * ROUNDS);
    assert_true(shared.freed == ROUNDS / 4 && shared.failures == 0);
}
#endif

int main(void)
{
    const struct CMUnitTest tests[] = {
        WITH_MPIT(threads_on_the_same_handles_lose_nothing),
        WITH_MPIT(a_signal_handler_may_interrupt_any_call),
        WITH_MPIT(a_library_may_come_and_go_under_threads),
#if MPI_VERSION >= 4
        WITH_MPIT(registrations_may_come_and_go_under_threads),
#endif
    };
    return pvarium_publish(&table, NULL, 0) || cmocka_run_group_tests(tests, NULL, NULL);
}
