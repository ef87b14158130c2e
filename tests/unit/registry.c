#include "registry/handles.h"
#include "registry/index_map.h"
#include "registry/pvar_view.h"
#include "unit.h"

TEST(views_of_a_timer_equal_a_model)
{
    enum {
        VIEWS = 4
    };
    static struct timer timer;
    const struct pvar pvar = PVAR_TIMER("t", &timer, "A timer.");
    struct pvar_view views[VIEWS];
    bool running[VIEWS] = {0};
    uint64_t expected[VIEWS] = {0};
    for (int v = 0; v < VIEWS; v++)
        pvar_view_open(&views[v], &pvar);

    for (int step = 0; step < 20000; step++) {
        int chosen = random_below(VIEWS), elapsed = random_below(1000);
        running[chosen] = random_below(2);
        pvar_view_set_running(&views[chosen], running[chosen]);
        timer.nanoseconds += elapsed;
        unsigned started = 0;
        for (int v = 0; v < VIEWS; v++) {
            expected[v] += running[v] ? elapsed : 0;
            started += running[v];
            double seconds;
            assert_true(pvar_view_read(&views[v], &seconds));
            assert_true(seconds == clock_to_seconds(expected[v]));
        }
        assert_int_equal(timer.started_handles, started);
    }
    for (int v = 0; v < VIEWS; v++)
        pvar_view_close(&views[v]);
    assert_int_equal(timer.started_handles, 0);
}

TEST(a_counter_starts_at_zero_and_survives_a_wrap)
{
    static struct counter counter = {UINT64_MAX - 1};
    const struct pvar pvar = PVAR_COUNTER("c", &counter, "calls", "A counter.");
    struct pvar_view view;
    pvar_view_open(&view, &pvar);
    counter_add(&counter, 5);
    unsigned long long value;
    assert_true(pvar_view_read(&view, &value));
    assert_int_equal(value, 5);
}

static const char *growing_text;

static void print_growing(struct text *text)
{
    text_append(text, "%s", growing_text);
}

static size_t two_bytes(void)
{
    return 2;
}

TEST(a_text_that_outgrows_its_handle_fails_within_bounds)
{
    const struct pvar pvar = PVAR_TEXT("s", print_growing, two_bytes, "A text.");
    struct pvar_view view;
    growing_text = "ab";
    pvar_view_open(&view, &pvar);
    assert_int_equal(view.count, 5);

    char value[] = "#######";
    growing_text = "abcd";
    assert_true(pvar_view_read(&view, value));
    assert_string_equal(value, "abcd");
    growing_text = "abcde";
    assert_false(pvar_view_read(&view, value));
    assert_int_equal(value[5], '#');
}

TEST(stale_and_foreign_tokens_are_refused)
{
    static struct handle_table table, other_table;
    int object;
    uintptr_t stale = handle_open(&table, 1, &object);
    handle_close(&table, stale);
    uintptr_t token = handle_open(&table, 1, &object);
    assert_true(handle_open(&other_table, 1, &object));

    assert_ptr_equal(handle_find(&table, 1, token), &object);
    assert_null(handle_find(&table, 1, stale));
    assert_null(handle_find(&table, 2, token));
    assert_null(handle_find(&other_table, 1, token));
    assert_null(handle_find(&table, 1, UINTPTR_MAX));
    handle_close(&table, token);
    assert_null(handle_find(&table, 1, 0));
}

TEST(a_full_table_refuses_and_recovers)
{
    static struct handle_table table;
    int object, visited = 0;
    for (int i = 0; i < HANDLE_LIMIT; i++)
        assert_true(handle_open(&table, i % 2, &object));
    assert_false(handle_open(&table, 0, &object));
    for (uintptr_t token = 0; (token = handle_next(&table, 1, token)); visited++)
        handle_close(&table, token);
    assert_int_equal(visited, HANDLE_LIMIT / 2);
    assert_true(handle_open(&table, 0, &object));
}

TEST(merged_indices_put_ours_first_and_stay_put)
{
    static struct index_map map = {.own_count = 2};
    assert_true(index_map_add_host(&map, -1));
    assert_true(index_map_add_host(&map, 1));
    for (int i = 0; i < 100; i++)
        assert_true(index_map_add_host(&map, -1));

    static const struct index_entry expected[] = {{0, -1}, {1, 1}, {-1, 0}, {-1, 2}};
    for (int merged = 0; merged < ARRAY_LENGTH(expected); merged++) {
        struct index_entry entry = index_map_entry(&map, merged);
        assert_true(entry.own == expected[merged].own && entry.host == expected[merged].host);
        assert_int_equal(index_map_from_host(&map, entry.host), entry.host < 0 ? -1 : merged);
    }
    assert_int_equal(index_map_count(&map), 103);
    assert_int_equal(index_map_entry(&map, 103).host, -1);
    assert_int_equal(index_map_entry(&map, -1).own, -1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(views_of_a_timer_equal_a_model),
        cmocka_unit_test(a_counter_starts_at_zero_and_survives_a_wrap),
        cmocka_unit_test(a_text_that_outgrows_its_handle_fails_within_bounds),
        cmocka_unit_test(stale_and_foreign_tokens_are_refused),
        cmocka_unit_test(a_full_table_refuses_and_recovers),
        cmocka_unit_test(merged_indices_put_ours_first_and_stay_put),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
