/* The sampling of a call site, on simulated calls whose times are known. */
#include "modules/sites/sampling.h"
#include "unit.h"

enum {
    CLOCK_COST = 8
};

struct outcome {
    double true_time, counted_time, untimed_share;
};

static struct outcome simulate(long calls, uint64_t (*duration)(void), uint64_t gap)
{
    struct sampling sampling = {0};
    uint64_t now = 1000000000, in_mpi = 0, true_time = 0, untimed = 0;
    for (long i = 0; i < calls; i++) {
        uint64_t elapsed = duration();
        if (--sampling.left < 0) {
            elapsed += CLOCK_COST;
            in_mpi += sampling_note(&sampling,
                                    (struct timed_call){now, elapsed, in_mpi, CLOCK_COST, false}) +
                      elapsed;
        } else {
            untimed++;
        }
        true_time += elapsed;
        now += elapsed + gap;
        assert_true(in_mpi <= now - 1000000000);
    }
    return (struct outcome){(double)true_time, (double)in_mpi, (double)untimed / (double)calls};
}

static void expect_within(double share, double value, double right)
{
    if (value < right * (1 - share) || value > right * (1 + share))
        fail_msg("%g is not within %g of %g", value, share, right);
}

static uint64_t even(void)
{
    return 20 + random_below(20);
}

static uint64_t alternating(void)
{
    static bool is_long;
    return (is_long = !is_long) ? 900 : 100;
}

static uint64_t skewed(void)
{
    return random_below(100) == 0 ? 10000 : 20;
}

static uint64_t sometimes_long(void)
{
    return random_below(5000) == 0 ? 300000 : 30;
}

static uint64_t rarely_very_long(void)
{
    return random_below(100000) == 0 ? 5000000 : 30;
}

TEST(short_calls_are_mostly_untimed_and_still_right)
{
    for (uint64_t gap = 0; gap < 1000; gap += 450) {
        struct outcome outcome = simulate(2000000, even, gap);
        expect_within(0.01, outcome.counted_time, outcome.true_time);
        assert_true(outcome.untimed_share > 0.98);
    }
}

TEST(a_pattern_or_a_skew_does_not_mislead)
{
    struct outcome outcome = simulate(2000000, alternating, 50);
    expect_within(0.02, outcome.counted_time, outcome.true_time);
    assert_true(outcome.untimed_share > 0.5);
    outcome = simulate(4000000, skewed, 50);
    expect_within(0.02, outcome.counted_time, outcome.true_time);
}

TEST(long_calls_bring_the_timing_back)
{
    struct outcome outcome = simulate(40000000, sometimes_long, 50);
    expect_within(0.02, outcome.counted_time, outcome.true_time);
    outcome = simulate(40000000, rarely_very_long, 50);
    expect_within(0.02, outcome.counted_time, outcome.true_time);
}

TEST(rare_calls_are_all_timed)
{
    assert_true(simulate(10000, even, 2000000).untimed_share == 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(short_calls_are_mostly_untimed_and_still_right),
        cmocka_unit_test(a_pattern_or_a_skew_does_not_mislead),
        cmocka_unit_test(long_calls_bring_the_timing_back),
        cmocka_unit_test(rare_calls_are_all_timed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
