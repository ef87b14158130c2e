#include "connmap/majority.h"
#include "connmap/reports.h"
#include "transport/ucx_lanes.h"
#include "unit.h"
#include "util/array.h"

enum {
    MOST_HOSTS = 7,
    UNKNOWN = 2,
    UNUSED = 3
};

static const char *const names[] = {"a", "b", [UNKNOWN] = "unknown", [UNUSED] = "n/a"};

/* One bit per entry of `names`, for each ordered pair. */
typedef int matrix[MOST_HOSTS][MOST_HOSTS];

static void report_at_random(struct connmap *map, matrix pairs)
{
    for (int reports = random_below(3 * map->host_count * map->host_count); reports > 0;
         reports--) {
        int from = random_below(map->host_count), to = random_below(map->host_count);
        int method = random_below(UNUSED);
        char line[64];
        text_append(&TEXT_IN(line), "%d\t%s\tunknown\t%s\n", to, names[method],
                    method == UNKNOWN ? "none" : "observed");
        assert_true(reports_add(map, from, line));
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
    assert_true(reports_add(&map, 0, "0\tself\tself\tinferred\n"));
    assert_true(reports_add(&map, 1, "1\tself\tself\tinferred\n"));
    assert_true(reports_add(&map, 2, "2\tshm\tshared-memory\tobserved\n"));
    assert_true(connmap_settle(&map) && majority_find(&map));
    assert_string_equal(map.on_host->name, "shm");
    assert_true(majority_add_exceptions(&map, 0, &map.rows[0].links[0], &exceptions));
    assert_int_equal(exceptions.count, 0);
    connmap_clear(&map);
}

TEST(malformed_reports_are_refused)
{
    static const char *const bad[] = {"0\tshm\n", "2\ta\tb\tc\n", "\ta\tb\tc\n", "x\ta\tb\tc\n"};
    for (int i = 0; i < ARRAY_LENGTH(bad); i++) {
        struct connmap map;
        assert_true(connmap_init(&map, 2));
        assert_false(reports_add(&map, 0, bad[i]));
        connmap_clear(&map);
    }
}

static void check_lanes(const char *info, const char *name, const char *kind, bool has_tcp)
{
    struct ucx_lanes lanes = {0};
    static struct method_table table;
    ucx_lanes_parse(&lanes, info);
    const struct method *method = ucx_lanes_method(&lanes, &table);
    assert_string_equal(method->name, name);
    assert_string_equal(method->kind, kind);
    assert_int_equal(ucx_method_has_tcp(method), has_tcp);
    method_table_clear(&table);
}

TEST(lanes_name_the_method)
{
    check_lanes("#   lane[0]:  2:sysv/memory.0 md[2]   -> md[2]/sysv/sysdev[255] am am_bw#0\n"
                "#   lane[1]:  3:posix/memory.0 md[3]  -> md[3]/posix/sysdev[255]\n"
                "#   lane[2]:  4:cma/memory.0 md[4]    -> md[4]/cma/sysdev[255] rma_bw#0\n",
                "ucx=sysv;memory,cma;memory", "shared-memory", false);
    check_lanes("# lane[0]: 1:tcp/eth0.100.0 md[1] -> md[1]/tcp rma_bw#0 wireup\n"
                "# lane[1]: 5:rc_mlx5/mlx5_0:1.0 md[4] -> md[4]/ib rma_bw#1 am",
                "ucx=rc_mlx5;mlx5_0:1,tcp;eth0.100", "rdma", true);
    check_lanes("# lane[0]: 1:novel/dev.0 md[1] am\n", "ucx=novel;dev", "unknown", false);
}

TEST(unexpected_lane_text_gives_unknown)
{
    static const char *const texts[] = {"", "lane[", "lane[0]: cm tcp am\n",
                                        "lane[0]: 1:tcp/eth0.0 rma_bw#0\n",
                                        "lane[0]: 1:tcp/eth0.0 am\nlane[1]: ??? rma_bw#0\n"};
    for (int i = 0; i < ARRAY_LENGTH(texts); i++)
        check_lanes(texts[i], "unknown", "unknown", false);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(maps_equal_a_full_matrix),
        cmocka_unit_test(self_neither_outvotes_nor_stands_out),
        cmocka_unit_test(malformed_reports_are_refused),
        cmocka_unit_test(lanes_name_the_method),
        cmocka_unit_test(unexpected_lane_text_gives_unknown),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
