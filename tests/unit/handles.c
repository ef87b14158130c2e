#include "mpit/registry/handles.h"
#include "unit.h"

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

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(stale_and_foreign_tokens_are_refused),
        cmocka_unit_test(a_full_table_refuses_and_recovers),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
