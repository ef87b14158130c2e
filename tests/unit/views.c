/* The edges of a handle's arithmetic. tests/mpi/programs/mpit_model.c covers its logic. */
#include "mpit/registry/pvar_view.h"
#include "mpit/registry/registry.h"
#include "unit.h"

#include <math.h>

static uint64_t count = UINT64_MAX - 1;
static double sum, seconds;
static struct pvarium_timer timer;
static struct pvarium_double_level load;
static struct stopwatch stopwatch;

static const struct pvarium_row rows[] = {
    PVARIUM_PVAR(PVARIUM_COUNTER, "count", &count, NULL, "D."),
    PVARIUM_PVAR(PVARIUM_AGGREGATE | PVARIUM_STARTABLE, "sum", &sum, NULL, "D."),
    PVARIUM_PVAR(PVARIUM_TIMER | PVARIUM_CONTINUOUS, "seconds", &seconds, NULL, "D."),
    PVARIUM_PVAR(PVARIUM_TIMER, "timer", &timer, NULL, "D."),
    PVARIUM_PVAR(PVARIUM_LOWWATERMARK, "load", &load, NULL, "D."),
    STOPWATCH_PVAR(0, "stopwatch", &stopwatch, NULL, "D."),
};
static const struct pvarium_table table = PVARIUM_TABLE("views", rows);

#define OK(call) assert_int_equal(call, PVARIUM_OK)

static void open_view(struct pvar_view *view, const char *name, unsigned pvar_class,
                      bool integer_timers)
{
    OK(pvar_view_open(view, registry_find(ENTRY_PVAR, name, pvar_class),
                      (struct pvar_view_options){.integer_timers = integer_timers}));
}

static uint64_t whole_in(struct pvar_view *view)
{
    uint64_t value;
    OK(pvar_view_read(view, &value));
    return value;
}

static double real_in(struct pvar_view *view)
{
    double value;
    OK(pvar_view_read(view, &value));
    return value;
}

TEST(a_counter_starts_at_zero_and_survives_a_wrap)
{
    struct pvar_view view;
    open_view(&view, "count", PVARIUM_COUNTER, false);
    pvarium_add(&count, 5);
    assert_int_equal(whole_in(&view), 5);
    OK(pvar_view_write(&view, &(uint64_t){INT64_MAX}));
    assert_int_equal(pvar_view_write(&view, &(uint64_t){UINT64_MAX}), PVARIUM_INVALID);
    assert_int_equal(whole_in(&view), INT64_MAX);
    pvar_view_close(&view);
}

TEST(doubles_lose_no_digit)
{
    for (int round = 0; round < 10000; round++) {
        struct pvar_view view;
        sum = ldexp(random_below(1 << 30) / 7.0, random_below(600) - 300);
        double before = sum;
        open_view(&view, "sum", PVARIUM_AGGREGATE, false);
        OK(pvar_view_set_running(&view, true));
        assert_true(real_in(&view) == 0);
        pvarium_add_double(&sum, before / 3);
        OK(pvar_view_set_running(&view, false));
        assert_true(real_in(&view) == sum - before);
        pvar_view_close(&view);
    }
}

TEST(a_double_may_be_written_above_its_total_but_not_below_zero)
{
    struct pvar_view view;
    sum = 1;
    open_view(&view, "sum", PVARIUM_AGGREGATE, false);
    OK(pvar_view_set_running(&view, true));
    OK(pvar_view_write(&view, &(double){100.5}));
    sum += 2;
    assert_true(real_in(&view) == 102.5);
    assert_int_equal(pvar_view_write(&view, &(double){-1}), PVARIUM_INVALID);
    assert_int_equal(pvar_view_write(&view, &(double){NAN}), PVARIUM_INVALID);
    pvar_view_close(&view);
}

TEST(timers_convert_both_ways)
{
    struct pvar_view as_whole, as_real;
    open_view(&as_whole, "seconds", PVARIUM_TIMER, true);
    open_view(&as_real, "timer", PVARIUM_TIMER, false);
    OK(pvar_view_write(&as_whole, &(uint64_t){500}));
    OK(pvar_view_write(&as_real, &(double){0.5}));
    seconds += 0.25;
    assert_int_equal(whole_in(&as_whole), 250000500);
    assert_true(real_in(&as_real) == 0.5);
    pvar_view_close(&as_whole);
    pvar_view_close(&as_real);
}

TEST(storage_is_watched_only_while_a_view_runs)
{
    struct pvar_view first, second, lowest;
    open_view(&first, "timer", PVARIUM_TIMER, false);
    open_view(&second, "timer", PVARIUM_TIMER, false);
    open_view(&lowest, "load", PVARIUM_LOWWATERMARK, false);
    assert_true(!pvarium_timer_begin(&timer) && !load.bits_.low_.watchers);
    OK(pvar_view_set_running(&first, true));
    OK(pvar_view_set_running(&first, true));
    OK(pvar_view_set_running(&second, true));
    pvar_view_close(&first);
    assert_int_equal(timer.watch_.watchers, 1);

    pvarium_double_level_set(&load, 2.5);
    OK(pvar_view_set_running(&lowest, true));
    pvarium_double_level_set(&load, 0.1);
    pvarium_double_level_set(&load, 7);
    assert_true(real_in(&lowest) == 0.1);

    registry_withdraw(&table);
    OK(registry_publish(&table, &(struct text){0}));
    assert_int_equal(pvar_view_set_running(&second, false), PVARIUM_ABSENT);
    pvar_view_close(&second);
    pvar_view_close(&lowest);
    assert_true(!pvarium_timer_begin(&timer) && !load.bits_.low_.watchers);
}

TEST(a_stopwatch_is_watched_only_while_a_view_runs)
{
    struct pvar_view first, second;
    open_view(&first, "stopwatch", PVARIUM_TIMER, false);
    open_view(&second, "stopwatch", PVARIUM_TIMER, true);
    assert_int_equal(stopwatch_watchers(&stopwatch), 0);
    OK(pvar_view_set_running(&first, true));
    OK(pvar_view_set_running(&first, true));
    stopwatch.nanoseconds += 1500000000;
    OK(pvar_view_set_running(&second, true));
    OK(pvar_view_set_running(&first, false));
    stopwatch.nanoseconds += 7;
    assert_true(real_in(&first) == 1.5 && whole_in(&second) == 7);
    pvar_view_close(&first);
    assert_int_equal(stopwatch_watchers(&stopwatch), 1);
    pvar_view_close(&second);
    assert_int_equal(stopwatch_watchers(&stopwatch), 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_counter_starts_at_zero_and_survives_a_wrap),
        cmocka_unit_test(doubles_lose_no_digit),
        cmocka_unit_test(a_double_may_be_written_above_its_total_but_not_below_zero),
        cmocka_unit_test(timers_convert_both_ways),
        cmocka_unit_test(storage_is_watched_only_while_a_view_runs),
        cmocka_unit_test(a_stopwatch_is_watched_only_while_a_view_runs),
    };
    return registry_publish(&table, &(struct text){0}) || cmocka_run_group_tests(tests, NULL, NULL);
}
