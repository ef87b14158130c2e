/* Rank maps against plain arrays. */
#include "common/rankmap/rankmap.h"

#include "common/array.h"
#include "random_groups.h"

#include <limits.h>

enum {
    WORLD = 700,
    MILLION = 1000000
};

static enum rankmap_status include_in_world(int world_size, int size, const int *ranks,
                                            struct rankmap **map)
{
    struct rankmap *world;
    assert_int_equal(rankmap_create_strided(0, 1, world_size, &world), RANKMAP_OK);
    enum rankmap_status status = rankmap_include(world, size, ranks, map);
    rankmap_destroy(world);
    return status;
}

static struct rankmap *map_of(int size, const int *ranks)
{
    struct rankmap *map;
    assert_int_equal(include_in_world(INT_MAX, size, ranks, &map), RANKMAP_OK);
    return map;
}

static int place_in(int size, const int *ranks, int wanted)
{
    for (int i = 0; i < size; i++)
        if (ranks[i] == wanted)
            return i;
    return RANKMAP_UNDEFINED;
}

static void assert_text_lists(const struct rankmap *map, int size, const int *ranks)
{
    char printed[8 * WORLD] = "";
    rankmap_print(map, &TEXT_IN(printed));
    int listed = 0;
    for (char *at = printed; *at; at += *at == ',') {
        long first = strtol(at, &at, 10), last = *at == '-' ? strtol(at + 1, &at, 10) : first;
        long step = *at == ':' ? strtol(at + 1, &at, 10) : 1;
        for (long rank = first; rank != last + step; rank += step) {
            assert_true(listed < size);
            assert_int_equal(rank, ranks[listed++]);
        }
    }
    assert_int_equal(listed, size);
}

static void assert_holds(const struct rankmap *map, int size, const int *ranks)
{
    assert_int_equal(rankmap_size(map), size);
    for (int rank = 0; rank < size; rank++)
        assert_int_equal(rankmap_to_world(map, rank), ranks[rank]);
    assert_int_equal(rankmap_to_world(map, size), RANKMAP_UNDEFINED);
    for (int world_rank = 0; world_rank < WORLD + 130; world_rank++)
        assert_int_equal(rankmap_from_world(map, world_rank), place_in(size, ranks, world_rank));
    assert_text_lists(map, size, ranks);
}

TEST(chains_of_subgroups_resolve_to_world_ranks)
{
    int forms_seen[RANKMAP_FORMS] = {0};
    for (int round = 0; round < 400; round++) {
        int members[WORLD], chosen[WORLD], size = random_group(WORLD, members);
        struct rankmap *map = map_of(size, members);
        for (int depth = 0; depth < 4; depth++) {
            assert_holds(map, size, members);
            forms_seen[rankmap_form(map)]++;
            struct rankmap *parent = map;
            size = random_group(size, chosen);
            assert_int_equal(rankmap_include(parent, size, chosen, &map), RANKMAP_OK);
            rankmap_destroy(parent);
            for (int i = 0; i < size; i++)
                chosen[i] = members[chosen[i]];
            memcpy(members, chosen, sizeof members);
        }
        rankmap_destroy(map);
    }
    for (int form = 0; form < RANKMAP_FORMS; form++)
        assert_true(forms_seen[form] > 50);
}

TEST(any_two_groups_translate)
{
    for (int round = 0; round < 400; round++) {
        int left[WORLD], left_size = random_group(WORLD, left);
        int right[WORLD], right_size = random_group(WORLD, right);
        struct rankmap *from = map_of(left_size, left), *to = map_of(right_size, right);
        for (int rank = 0; rank < left_size; rank++)
            assert_int_equal(rankmap_translate(from, rank, to),
                             place_in(right_size, right, left[rank]));
        for (int proc_null = -3; proc_null < 0; proc_null++)
            assert_int_equal(rankmap_translate(from, proc_null, to), proc_null);
        rankmap_destroy(from);
        rankmap_destroy(to);
    }
}

TEST(a_duplicate_or_a_stranger_is_refused_in_every_shape)
{
    for (int round = 0; round < 2000; round++) {
        int ranks[WORLD + 1], size = random_group(WORLD, ranks);
        if (size == 0)
            continue;
        struct rankmap *map;
        int place = random_below(size + 1), twin = ranks[random_below(size)];
        memmove(&ranks[place + 1], &ranks[place], (size - place) * sizeof *ranks);
        ranks[place] = twin;
        assert_int_equal(include_in_world(WORLD, size + 1, ranks, &map), RANKMAP_DUPLICATE);
        ranks[place] = round % 2 ? WORLD : -1;
        assert_int_equal(include_in_world(WORLD, size + 1, ranks, &map), RANKMAP_OUT_OF_RANGE);
        assert_null(map);
    }
}

TEST(a_stride_must_stay_among_the_ranks)
{
    struct rankmap *map;
    assert_int_equal(rankmap_create_strided(4, 0, 2, &map), RANKMAP_DUPLICATE);
    assert_int_equal(rankmap_create_strided(4, -2, 4, &map), RANKMAP_OUT_OF_RANGE);
    assert_int_equal(rankmap_create_strided(1, INT_MAX, 3, &map), RANKMAP_OUT_OF_RANGE);
    assert_int_equal(rankmap_create_strided(0, 1, -1, &map), RANKMAP_OUT_OF_RANGE);
    assert_int_equal(rankmap_create_strided(4, -2, 3, &map), RANKMAP_OK);
    assert_holds(map, 3, (int[]){4, 2, 0});
    rankmap_destroy(map);
    assert_int_equal(rankmap_create_strided(9, 0, 0, &map), RANKMAP_OK);
    assert_holds(map, 0, NULL);
    rankmap_destroy(map);
}

TEST(the_text_uses_ranges_and_steps)
{
    static const struct {
        int size, ranks[20];
        const char *text;
    } cases[] = {
        {18, {0, 1, 2, 3, 8, 16, 20, 24, 28, 32, 36, 40, 44, 48, 52, 56, 60, 64}, "0-3,8,16-64:4"},
        {4, {7, 6, 5, 4}, "7-4:-1"},
        {2, {0, 9}, "0,9"},
        {3, {5, 0, 1}, "5,0-1"},
        {2, {INT_MAX - 1, 0}, "2147483646,0"},
        {0, {0}, ""},
    };
    for (int i = 0; i < ARRAY_LENGTH(cases); i++) {
        char printed[64] = "";
        struct rankmap *map = map_of(cases[i].size, cases[i].ranks);
        rankmap_print(map, &TEXT_IN(printed));
        assert_string_equal(printed, cases[i].text);
        rankmap_destroy(map);
    }
}

static int backwards(int rank)
{
    return 3 * (MILLION - rank);
}

static int rotated(int rank)
{
    return (rank + 5) % MILLION;
}

static int uneven(int rank)
{
    return 2 * rank + (rank % 3 == 0);
}

static int transposed(int rank)
{
    return rank % 1000 * 1000 + rank / 1000;
}

static int far_apart(int rank)
{
    return 2000 * rank + rank % 2;
}

TEST(a_million_ranks_take_the_smallest_form)
{
    static const struct {
        int (*world_rank)(int rank);
        const char *form;
        size_t most_bytes;
    } cases[] = {{backwards, "strided", 99},
                 {rotated, "ranges", 99},
                 {uneven, "bitmap", MILLION / 2},
                 {transposed, "dense", 13UL * MILLION},
                 {far_apart, "dense", 13UL * MILLION}};
    static int ranks[MILLION];
    for (int i = 0; i < ARRAY_LENGTH(cases); i++) {
        for (int rank = 0; rank < MILLION; rank++)
            ranks[rank] = cases[i].world_rank(rank);
        struct rankmap *map = map_of(MILLION, ranks);
        assert_string_equal(rankmap_form_name(rankmap_form(map)), cases[i].form);
        assert_in_range(rankmap_bytes(map), 1, cases[i].most_bytes);
        for (int rank = 0; rank < MILLION; rank += 7) {
            assert_int_equal(rankmap_to_world(map, rank), ranks[rank]);
            assert_int_equal(rankmap_from_world(map, ranks[rank]), rank);
        }
        rankmap_destroy(map);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(chains_of_subgroups_resolve_to_world_ranks),
        cmocka_unit_test(any_two_groups_translate),
        cmocka_unit_test(a_duplicate_or_a_stranger_is_refused_in_every_shape),
        cmocka_unit_test(a_stride_must_stay_among_the_ranks),
        cmocka_unit_test(the_text_uses_ranges_and_steps),
        cmocka_unit_test(a_million_ranks_take_the_smallest_form),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
