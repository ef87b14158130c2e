#include "common/array.h"
#include "common/clock.h"
#include "common/cycles.h"
#include "common/keymap.h"
#include "common/mpi_name.h"
#include "common/nearest.h"
#include "common/rangeset.h"
#include "common/value.h"
#include "mpi/quirks.h"
#include "unit.h"

#include <malloc.h>
#include <unistd.h>

enum {
    UNIVERSE = 60
};

static uint64_t fill_at_random(struct rangeset *set)
{
    uint64_t bits = 0;
    for (int added = random_below(12); added > 0; added--) {
        int first = random_below(UNIVERSE - 6), last = first + random_below(6);
        assert_true(rangeset_add(set, first, last));
        bits |= (2ULL << last) - (1ULL << first);
    }
    return bits;
}

static void check_members(const struct rangeset *set, uint64_t bits)
{
    for (int member = 0; member < UNIVERSE; member++) {
        assert_int_equal(rangeset_contains(set, member), bits >> member & 1);
        assert_int_equal(rangeset_next(set, member - 1),
                         bits >> member ? member + __builtin_ctzll(bits >> member) : -1);
    }
    assert_int_equal(rangeset_size(set), __builtin_popcountll(bits));
    assert_int_equal(set->count, __builtin_popcountll(bits & ~(bits << 1)));
}

TEST(rangesets_equal_bit_masks)
{
    for (int round = 0; round < 5000; round++) {
        struct rangeset a = {0}, b = {0}, difference = {0}, reread = {0};
        uint64_t a_bits = fill_at_random(&a), b_bits = fill_at_random(&b);
        check_members(&a, a_bits);
        assert_true(rangeset_add_difference(&difference, &a, &b));
        check_members(&difference, a_bits & ~b_bits);

        struct rangeset other = {0};
        assert_true(rangeset_add_intersection(&other, &a, &b));
        check_members(&other, a_bits & b_bits);
        assert_true(rangeset_add_all(&other, &a));
        check_members(&other, a_bits);
        assert_true(rangeset_remove_all(&other, &difference));
        check_members(&other, a_bits & b_bits);
        assert_true(rangeset_includes(&a, &other));
        assert_int_equal(rangeset_includes(&a, &b), (b_bits & ~a_bits) == 0);
        assert_int_equal(rangeset_last(&a), a_bits ? 63 - __builtin_clzll(a_bits) : -1);
        rangeset_clear(&other);

        char text[256] = "";
        rangeset_print(&a, &TEXT_IN(text));
        assert_true(rangeset_add_text(&reread, text));
        check_members(&reread, a_bits);
        rangeset_clear(&a), rangeset_clear(&b), rangeset_clear(&difference),
            rangeset_clear(&reread);
    }
}

TEST(range_text_is_canonical_and_checked)
{
    struct rangeset set = {0};
    char text[32];
    assert_true(rangeset_add_text(&set, "8, 2 - 3,0-1 "));
    rangeset_print(&set, &TEXT_IN(text));
    assert_string_equal(text, "0-3,8");
    static const char *const bad[] = {"3-1", "1,", ",1",  "-1",        "1-",
                                      "a",   "1x", "1 2", "2147483647"};
    for (int i = 0; i < ARRAY_LENGTH(bad); i++)
        assert_false(rangeset_add_text(&set, bad[i]));
    rangeset_clear(&set);
}

TEST(values_are_read_as_typed)
{
    static const char *const yes[] = {"1", "TRUE", " Yes", "oN\r\n"};
    static const char *const no[] = {"0", "False", "NO ", "off"};
    static const char *const neither[] = {"", "2", "yess", "o", "on off"};
    uint64_t bits = 1;
    assert_true(value_parse_sized("-0", true, sizeof(int), &bits) && bits == 0);
    bool truth;
    for (int i = 0; i < ARRAY_LENGTH(yes); i++) {
        assert_true(value_parse_boolean(yes[i], &truth) && truth);
        assert_true(value_parse_boolean(no[i], &truth) && !truth);
    }
    for (int i = 0; i < ARRAY_LENGTH(neither); i++)
        assert_false(value_parse_boolean(neither[i], &truth));

    int number;
    assert_true(value_parse_int(" 010\r", &number) && number == 10);
    assert_false(value_parse_int("2147483648", &number));
    assert_false(value_parse_int("1.5", &number));
    assert_false(value_parse_unsigned("-1", &(unsigned long long){0}));
}

static void check_nearest(const char *typed, const char *expected, int distance)
{
    struct nearest nearest = {.typed = typed};
    nearest_offer(&nearest, "PVARIUM_MAP");
    nearest_offer(&nearest, "PVARIUM_QUIET");
    nearest_offer(&nearest, "MPIR_CVAR_QUEUE");
    assert_string_equal(nearest.name, expected);
    assert_int_equal(nearest.distance, distance);
}

TEST(nearest_name_is_found)
{
    check_nearest("pvarium_map", "PVARIUM_MAP", 0);
    check_nearest("PVARIUM_QUITE", "PVARIUM_QUIET", 2);
    check_nearest("quiet", "PVARIUM_QUIET", 1);
}

TEST(text_is_cut_and_disarmed)
{
    char small[4];
    struct text text = TEXT_IN(small);
    text_append(&text, "ab");
    text_append(&text, "cd");
    text_append(&text, "ef");
    assert_string_equal(small, "abc");
    assert_true(text.length == 6 && !text_fits(&text));

    char hostile[] = "a\033[2J\n\xc2\x9b\xc3\xa9\xe2\x80\xae\xe2\x80\xac\xe2\x80\xa6";
    text_disarm(hostile);
    assert_string_equal(hostile, "a?[2J???\xc3\xa9??????\xe2\x80\xa6");
}

static struct pmpi_quirks quirks_for(const char *library_version, const char *expected_name)
{
    char name[MPI_NAME_SIZE];
    mpi_name_shorten(library_version, name);
    assert_string_equal(name, expected_name);
    return pmpi_quirks_of(name);
}

TEST(hosts_are_recognised)
{
    assert_true(quirks_for("MPICH Version:\t4.0.2\nx", "MPICH 4.0.2").finalize_hangs_over_ucx_tcp);
    assert_false(quirks_for("MPICH Version:  4.2.0\n", "MPICH 4.2.0").finalize_hangs_over_ucx_tcp);
    assert_false(quirks_for("MPICH Version: 10.0\n", "MPICH 10.0").finalize_hangs_over_ucx_tcp);
    assert_false(quirks_for("Another MPI 2\nx", "Another MPI 2").finalize_hangs_over_ucx_tcp);
    assert_true(quirks_for("Open MPI v4.1.4, package: x", "Open MPI 4.1.4").keeps_own_grid);
}

TEST(a_keymap_equals_an_array)
{
    enum {
        KEYS = 3000
    };
    static struct keymap map;
    static char values[KEYS], *expected[KEYS];
    for (int round = 0; round < 200000; round++) {
        int index = random_below(KEYS), action = random_below(3);
        uintptr_t key = (uintptr_t)index << index % 2 * 20;
        assert_ptr_equal(keymap_find(&map, key), expected[index]);
        if (action == 0)
            assert_ptr_equal(keymap_take(&map, key), expected[index]);
        expected[index] = action == 0 ? NULL : &values[random_below(KEYS)];
        if (action != 0)
            assert_true(keymap_put(&map, key, expected[index]));
    }
}

TEST(a_keymap_does_not_grow_with_keys_that_have_gone)
{
    static struct keymap map;
    size_t before = mallinfo2().uordblks;
    for (uintptr_t key = 0; key < 1000000; key++) {
        assert_true(keymap_put(&map, key * 48, &map));
        assert_ptr_equal(keymap_take(&map, key * 48), &map);
    }
    assert_in_range(mallinfo2().uordblks - before, 0, 8192);
}

TEST(cycles_are_used_only_once_they_agree_with_the_clock)
{
    uint64_t start = clock_nanoseconds();
    cycles_prepare();
    cycles_calibrate(start);
    assert_false(cycles_are_usable());
    usleep(20000);
    cycles_calibrate(clock_nanoseconds());
    /* The kernel's verdict on the counter. */
    assert_int_equal(cycles_are_usable(), system("grep -qw nonstop_tsc /proc/cpuinfo") == 0);
    if (!cycles_are_usable())
        return;

    uint64_t outer = clock_nanoseconds(), began = cycles_now(), inner = clock_nanoseconds();
    usleep(30000);
    inner = clock_nanoseconds() - inner;
    uint64_t measured = cycles_to_nanoseconds(cycles_now() - began);
    outer = clock_nanoseconds() - outer;
    assert_in_range(measured, inner - inner / 100, outer + outer / 100);
    assert_int_equal(cycles_to_nanoseconds(-(uint64_t)1000000000), 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(rangesets_equal_bit_masks),
        cmocka_unit_test(range_text_is_canonical_and_checked),
        cmocka_unit_test(values_are_read_as_typed),
        cmocka_unit_test(nearest_name_is_found),
        cmocka_unit_test(text_is_cut_and_disarmed),
        cmocka_unit_test(hosts_are_recognised),
        cmocka_unit_test(a_keymap_equals_an_array),
        cmocka_unit_test(a_keymap_does_not_grow_with_keys_that_have_gone),
        cmocka_unit_test(cycles_are_used_only_once_they_agree_with_the_clock),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
