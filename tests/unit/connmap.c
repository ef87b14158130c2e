#include "modules/transport/links.h"
#include "profile/connmap/majority.h"
#include "simulated.h"
#include "unit.h"

enum {
    MOST_HOSTS = 7,
    UNKNOWN = 2,
    UNUSED = 3
};

static const char *const names[] = {"a", "b", [UNKNOWN] = "unknown", [UNUSED] = "n/a"};

/* One bit per entry of `names`, for each ordered pair. */
typedef int matrix[MOST_HOSTS][MOST_HOSTS];

/* Returns whether the link is sound. */
static bool report(struct connmap *map, int from, int to, const char *name, const char *kind,
                   const char *evidence)
{
    static struct buffer links;
    buffer_rewind(&links);
    simulated_add_link(&links, (struct method){.name = name, .kind = kind, .evidence = evidence},
                       &(struct rangeset){&(struct range){to, to}, 1});
    assert_false(links_are_sound((struct bytes){links.data, links.size - 1}, map->host_count));
    return links_are_sound(buffer_bytes(&links), map->host_count) &&
           links_enter(map, from, buffer_bytes(&links));
}

static void report_at_random(struct connmap *map, matrix pairs)
{
    for (int reports = random_below(3 * map->host_count * map->host_count); reports > 0;
         reports--) {
        int from = random_below(map->host_count), to = random_below(map->host_count);
        int method = random_below(UNUSED);
        assert_true(report(map, from, to, names[method], "unknown",
                           method == UNKNOWN ? "none" : "observed"));
        pairs[from][to] |= 1 << method;
    }
    for (int from = 0; from < map->host_count; from++) {
        for (int *pair = pairs[from]; pair < pairs[from] + map->host_count; pair++) {
            if (*pair == 0)
                *pair = 1 << UNUSED;
            if (*pair != 1 << UNKNOWN)
                *pair &= ~(1 << UNKNOWN);
        }
    }
}

static int majority_in(matrix pairs, int hosts, bool on_host)
{
    int winner = UNUSED, most = 0;
    for (int method = 0; method < UNUSED; method++) {
        int count = 0;
        for (int from = 0; from < hosts; from++)
            for (int to = 0; to < hosts; to++)
                count += (from == to) == on_host && pairs[from][to] >> method & 1;
        if (count > most)
            winner = method, most = count;
    }
    return winner;
}

static void check_row(const struct connmap *map, int from, const int *row)
{
    int seen[MOST_HOSTS] = {0};
    for (int i = 0; i < map->rows[from].link_count; i++) {
        const struct connmap_link *link = &map->rows[from].links[i];
        int method = 0;
        while (method < UNUSED && strcmp(names[method], link->method->name) != 0)
            method++;
        struct rangeset exceptions = {0};
        assert_true(majority_add_exceptions(map, from, link, &exceptions));
        for (int to = 0; to < map->host_count; to++) {
            bool linked = rangeset_contains(&link->to, to);
            bool is_odd = link->method != (from == to ? map->on_host : map->off_host);
            assert_int_equal(rangeset_contains(&exceptions, to),
                             linked && is_odd && method != UNUSED);
            seen[to] |= linked << method;
        }
        rangeset_clear(&exceptions);
    }
    assert_memory_equal(seen, row, sizeof seen);
}

TEST(maps_equal_a_full_matrix)
{
    for (int round = 0; round < 3000; round++) {
        struct connmap map;
        matrix pairs = {0};
        assert_true(connmap_init(&map, 1 + random_below(MOST_HOSTS)));
        report_at_random(&map, pairs);
        assert_true(connmap_settle(&map) && majority_find(&map));
        assert_string_equal(map.on_host->name, names[majority_in(pairs, map.host_count, true)]);
        assert_string_equal(map.off_host->name, names[majority_in(pairs, map.host_count, false)]);
        for (int from = 0; from < map.host_count; from++)
            check_row(&map, from, pairs[from]);
        connmap_clear(&map);
    }
}

TEST(self_neither_outvotes_nor_stands_out)
{
    struct connmap map;
    struct rangeset exceptions = {0};
    assert_true(connmap_init(&map, 3));
    assert_true(report(&map, 0, 0, "self", "self", "inferred"));
    assert_true(report(&map, 1, 1, "self", "self", "inferred"));
    assert_true(report(&map, 2, 2, "shm", "shared-memory", "observed"));
    assert_true(connmap_settle(&map) && majority_find(&map));
    assert_string_equal(map.on_host->name, "shm");
    assert_true(majority_add_exceptions(&map, 0, &map.rows[0].links[0], &exceptions));
    assert_int_equal(exceptions.count, 0);
    connmap_clear(&map);
}

TEST(malformed_reports_are_refused)
{
    struct connmap map;
    assert_true(connmap_init(&map, 2));
    assert_false(report(&map, 0, 2, "a", "b", "c"));
    assert_false(report(&map, 0, 1, "", "b", "c"));
    connmap_clear(&map);
}

TEST(a_tie_goes_to_the_faster_kind)
{
    struct connmap map;
    assert_true(connmap_init(&map, 2));
    assert_true(report(&map, 0, 0, "tcp", "tcp", "selected"));
    assert_true(report(&map, 1, 1, "vader", "shared-memory", "selected"));
    assert_true(connmap_settle(&map) && majority_find(&map));
    assert_string_equal(map.on_host->name, "vader");
    connmap_clear(&map);
}

TEST(methods_are_sorted_without_a_cap)
{
    enum {
        HOSTS = 3000,
        NAME_LENGTH = 5000
    };
    struct connmap map;
    assert_true(connmap_init(&map, HOSTS));
    for (int host = 0; host < HOSTS; host++) {
        char name[NAME_LENGTH + 1];
        text_append(&TEXT_IN(name), "%0*d", NAME_LENGTH, host * 7 % HOSTS);
        assert_true(report(&map, host, 0, name, "tcp", "observed"));
    }
    assert_true(connmap_settle(&map));
    int count;
    struct method_use *uses = connmap_count_methods(&map, &count);
    assert_int_equal(count, 1 + HOSTS);
    assert_string_equal(uses[0].method->name, "n/a");
    for (int i = 1; i < count; i++) {
        assert_int_equal(strlen(uses[i].method->name), NAME_LENGTH);
        assert_int_equal(strtol(uses[i].method->name, NULL, 10), i - 1);
    }
    free(uses);
    connmap_clear(&map);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(maps_equal_a_full_matrix),
        cmocka_unit_test(self_neither_outvotes_nor_stands_out),
        cmocka_unit_test(malformed_reports_are_refused),
        cmocka_unit_test(a_tie_goes_to_the_faster_kind),
        cmocka_unit_test(methods_are_sorted_without_a_cap),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
