#include "modules/dims/dims.h"
#include "common/array.h"
#include "common/clock.h"
#include "modules/dims/balance.h"
#include "modules/dims/powers.h"
#include "modules/dims/variables.h"
#include "mpit/registry/pvar_view.h"
#include "mpit/registry/registry.h"
#include "unit.h"

#include <limits.h>

enum {
    MOST_SLOTS = 12
};

static int clock_reads;

/* Stands in for libc's: one nanosecond passes per reading. */
int clock_gettime(clockid_t clock, struct timespec *now)
{
    (void)clock;
    *now = (struct timespec){.tv_nsec = ++clock_reads};
    return 0;
}

static void check_factors(uint32_t number)
{
    struct factors primes;
    factor_into_primes(number, &primes);
    int count = 0;
    for (uint32_t divisor = 2; number > 1; divisor++) {
        if ((uint64_t)divisor * divisor > number)
            divisor = number;
        for (; number % divisor == 0; number /= divisor)
            assert_int_equal(primes.values[count++], divisor);
    }
    assert_int_equal(primes.count, count);
}

TEST(factors_equal_trial_division)
{
    /* The ends of the range, of the first block, and of the primes that fit in 15 bits. */
    static const uint32_t hard[] = {
        INT_MAX,       INT_MAX - 1,         1U << 30,         46337U * 46337, 46327U * 46337,
        1162261467,    1289U * 1289 * 1289, 313U * 313 * 317, 32749U * 32771, 32749U * 65557,
        32771U * 65521};
    for (int i = 0; i < ARRAY_LENGTH(hard); i++)
        check_factors(hard[i]);
    for (uint32_t number = 1; number < 300000; number++)
        check_factors(number);
    for (int i = 0; i < 20000; i++)
        check_factors(1 + random_below(INT_MAX));
}

/* A root grows by one at each exact power, so those are where a bound would fall short. */
TEST(the_bound_on_a_root_is_never_too_low)
{
    for (int degree = 2; degree <= DIMS_MOST_FACTORS; degree++)
        for (uint32_t root = 1;; root++) {
            double power = 1;
            for (int i = 0; i < degree; i++)
                power *= root;
            if (power > INT_MAX)
                break;
            assert_in_range(root_or_more((uint32_t)power, degree), root, root + root / 8);
        }
}

struct exhaustive {
    int slots, divisor_count;
    int divisors[1600];
    int entries[MOST_SLOTS], best[MOST_SLOTS]; /* ascending */
};

static bool beats_best(const struct exhaustive *all)
{
    int last = all->slots - 1;
    int spread = all->entries[last] - all->entries[0], best_spread = all->best[last] - all->best[0];
    if (all->best[0] == 0 || spread != best_spread)
        return all->best[0] == 0 || spread < best_spread;
    for (int i = 0; i < all->slots; i++)
        if (all->entries[i] != all->best[i])
            return all->entries[i] > all->best[i];
    return false;
}

static void visit_every_grid(struct exhaustive *all, int depth, int rest, int lowest)
{
    if (depth == all->slots - 1) {
        all->entries[depth] = rest;
        if (beats_best(all))
            memcpy(all->best, all->entries, sizeof all->best);
        return;
    }
    for (int i = lowest; i < all->divisor_count && all->divisors[i] <= rest / all->divisors[i];
         i++) {
        all->entries[depth] = all->divisors[i];
        if (rest % all->divisors[i] == 0)
            visit_every_grid(all, depth + 1, rest / all->divisors[i], i);
    }
}

static void check_grids(int nodes, int most_slots)
{
    struct exhaustive all = {0};
    for (int divisor = 1; divisor <= nodes / divisor; divisor++)
        if (nodes % divisor == 0)
            all.divisors[all.divisor_count++] = divisor;

    for (all.slots = 1; all.slots <= most_slots; all.slots++) {
        all.best[0] = 0;
        visit_every_grid(&all, 0, nodes, 0);
        struct factors grid;
        int dims[MOST_SLOTS] = {0};
        dims_balance(nodes, all.slots, &grid);
        dims_fill(&grid, all.slots, dims);
        for (int i = 0; i < all.slots; i++)
            if (dims[i] != all.best[all.slots - 1 - i])
                fail_msg("%d in %d: entry %d is %d, not %d", nodes, all.slots, i, dims[i],
                         all.best[all.slots - 1 - i]);
    }
}

TEST(small_grids_equal_exhaustive_search)
{
    for (int nodes = 1; nodes <= 50000; nodes++)
        check_grids(nodes, MOST_SLOTS);
}

TEST(large_grids_equal_exhaustive_search)
{
    static const int primes[] = {2, 2, 2, 2, 3, 3, 3, 5, 5, 7, 11, 13, 17, 31, 101, 1009};
    for (int i = 0; i < 3000; i++)
        check_grids(1 + random_below(INT_MAX), MOST_SLOTS);
    for (int i = 0; i < 150; i++) {
        int smooth = 1;
        for (int p; p = primes[random_below(ARRAY_LENGTH(primes))], smooth <= INT_MAX / p;)
            smooth *= p;
        check_grids(smooth, MOST_SLOTS);
    }
    check_grids(2095133040, 6);
    check_grids(1822987452, MOST_SLOTS);             /* a long search */
    check_grids(61 * 67 * 71 * 73 * 79, MOST_SLOTS); /* few divisors in a wide range */
    check_grids(INT_MAX, MOST_SLOTS);
}

/* Floats choose between two entries, and these products lie closest to a square. */
TEST(nearly_square_grids_are_found)
{
    for (uint32_t side = 1; side <= 46340; side++)
        for (uint32_t more = 0; more <= 1; more++) {
            struct factors grid;
            int dims[2] = {0};
            dims_balance(side * (side + more), 2, &grid);
            dims_fill(&grid, 2, dims);
            assert_int_equal(dims[0], side + more);
            assert_int_equal(dims[1], side);
        }
}

TEST(faults_are_told_apart)
{
    struct dims_problem problem;
    assert_int_equal(dims_pose(24, 3, (int[]){0, 3, 0}, &problem), DIMS_OK);
    assert_true(problem.nodes == 8 && problem.slots == 2);
    assert_int_equal(dims_pose(1, 0, NULL, &problem), DIMS_OK);
    assert_int_equal(dims_pose(4, 2, NULL, &problem), DIMS_BAD_ARGUMENT);
    assert_int_equal(dims_pose(4, -1, (int[]){0}, &problem), DIMS_BAD_ARGUMENT);
    assert_int_equal(dims_pose(7, 2, (int[]){2, -1}, &problem), DIMS_BAD_ARGUMENT);
    assert_int_equal(dims_pose(0, 1, (int[]){0}, &problem), DIMS_NO_NODES);
    assert_int_equal(dims_pose(4, 3, (int[]){65536, 65536, 0}, &problem), DIMS_INDIVISIBLE);
    assert_int_equal(dims_pose(12, 2, (int[]){2, 3}, &problem), DIMS_NOTHING_FREE);
}

TEST(only_a_started_timer_reads_the_clock)
{
    struct factors grid;
    static const struct pvarium_row top[] = {PVARIUM_CATEGORY("pvarium", NULL, "The parent.")};
    static const struct pvarium_table parent = PVARIUM_TABLE("pvarium", top);
    assert_int_equal(registry_publish(&parent, &(struct text){0}), PVARIUM_OK);
    assert_int_equal(registry_publish(&dims_table, &(struct text){0}), PVARIUM_OK);
    for (int i = 0; i < 6; i++) {
        struct pvar_view view;
        pvar_view_open(&view, registry_entry(ENTRY_PVAR, i), (struct pvar_view_options){0});
        clock_reads = 0;
        dims_balance(720720, 4, &grid);
        assert_int_equal(clock_reads, 0);

        pvar_view_set_running(&view, true);
        int reads_before = clock_reads;
        dims_balance(720720, 4, &grid);
        double seconds;
        pvar_view_read(&view, &seconds);
        assert_true(clock_reads > reads_before);
        assert_true(seconds == clock_to_seconds((clock_reads - reads_before) / 2));
        pvar_view_close(&view);
    }
}

TEST(counters_follow_a_search_done_by_hand)
{
    /* 360 in 3: 7 does not divide 360 but 6 does, the same goes for 60, and 10 is left. Then 5
     * divides 360 but is cut. */
    uint64_t steps = dims_variables.steps, cuts = dims_variables.cuts;
    uint64_t divisions = dims_variables.divisions;
    dims_balance(360, 3, &(struct factors){0});
    assert_int_equal(dims_variables.steps - steps, 3);
    assert_int_equal(dims_variables.cuts - cuts, 1);
    assert_int_equal(dims_variables.divisions - divisions, 5);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(factors_equal_trial_division),
        cmocka_unit_test(the_bound_on_a_root_is_never_too_low),
        cmocka_unit_test(small_grids_equal_exhaustive_search),
        cmocka_unit_test(large_grids_equal_exhaustive_search),
        cmocka_unit_test(nearly_square_grids_are_found),
        cmocka_unit_test(faults_are_told_apart),
        cmocka_unit_test(only_a_started_timer_reads_the_clock),
        cmocka_unit_test(counters_follow_a_search_done_by_hand),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
