/* Condensed profiles of random jobs, merged as bytes up random trees, against brute force. */
#include "modules/peers/merge.h"
#include "profile/dump/json_values.h"
#include "profile/dump/pvars.h"
#include "profile/dump/writer.h"
#include "simulated.h"
#include "unit.h"

enum {
    MOST_RANKS = 200,
    SILENT = -1000000 /* stands for a rank that does not report */
};

static struct profile merge_as_tree(const int *numbers, int first, int count, int size)
{
    if (count > 1) {
        int left = 1 + random_below(count - 1);
        struct profile profile = merge_as_tree(numbers, first, left, size),
                       later = merge_as_tree(numbers, first + left, count - left, size);
        simulated_send(&later, &profile);
        return profile;
    }
    struct profile profile = {.is_condensed = true, .job = simulated_facts(size)};
    struct buffer reading = {0};
    reading_put_bits(&reading, FORM_SIGNED, (uint64_t)numbers[first]);
    if (numbers[first] != SILENT)
        simulated_add_rank(&profile, first, buffer_bytes(&reading));
    buffer_clear(&reading);
    return profile;
}

static json_t *dump_of(const int *numbers, int size)
{
    struct profile profile = merge_as_tree(numbers, 0, size, size);
    json_t *dump = dump_from_profile(&profile, NULL);
    profile_clear(&profile);
    return dump;
}

/* They are the ranks whose numbers lie in that range, or the first few of them. */
static void check_holders(const json_t *holders, const int *numbers, int size, double low,
                          double high)
{
    struct rangeset listed = {0}, expected = {0};
    assert_true(rangeset_add_text(&listed, json_string_at(holders, "ranks")));
    for (int rank = 0; rank < size; rank++)
        if (numbers[rank] >= low && numbers[rank] <= high)
            assert_true(rangeset_add(&expected, rank, rank));
    assert_int_equal(json_integer_at(holders, "count"), rangeset_size(&expected));
    assert_true(rangeset_includes(&expected, &listed));
    assert_int_equal(dump_first_rank(holders), rangeset_next(&expected, -1));
    assert_in_range(listed.count, 1, 16);
    if (rangeset_size(&expected) <= 16)
        assert_true(rangeset_includes(&listed, &expected));
    rangeset_clear(&listed);
    rangeset_clear(&expected);
}

static void check_distribution(const json_t *buckets, const int *numbers, int size, int reporters)
{
    double previous = SILENT;
    size_t index;
    const json_t *bucket;
    json_array_foreach(buckets, index, bucket) {
        double low = json_number_at(bucket, "min"), high = json_number_at(bucket, "max");
        assert_true(previous < low && low <= high);
        check_holders(bucket, numbers, size, low, high);
        reporters -= (int)json_integer_at(bucket, "count");
        previous = high;
    }
    assert_int_equal(reporters, 0);
    assert_in_range(json_array_size(buckets), 1, 64);
}

static void check_pvar(const json_t *dump, const int *numbers, int size)
{
    int sum = 0, min = -SILENT, max = SILENT, reporters = 0;
    for (int rank = 0; rank < size; rank++) {
        if (numbers[rank] == SILENT)
            continue;
        reporters++;
        sum += numbers[rank];
        min = numbers[rank] < min ? numbers[rank] : min;
        max = numbers[rank] > max ? numbers[rank] : max;
    }
    const json_t *pvar = json_array_get(json_object_get(dump, "pvars"), 0);
    assert_null(json_object_get(pvar, "per_rank"));
    assert_int_equal(json_integer_at(pvar, "sum"), sum);
    assert_int_equal(json_integer_at(pvar, "min"), min);
    assert_int_equal(json_integer_at(pvar, "max"), max);
    check_holders(json_object_get(pvar, "least"), numbers, size, min, min);
    check_holders(json_object_get(pvar, "most"), numbers, size, max, max);
    check_distribution(json_object_get(pvar, "distribution"), numbers, size, reporters);
    const json_t *unreadable = json_object_get(dump, "unreadable");
    assert_int_equal(json_array_size(unreadable), reporters < size ? 2 : 0);
    if (reporters < size)
        check_holders(json_array_get(unreadable, 0), numbers, size, SILENT, SILENT);
}

static json_t *bounds_of_buckets(json_t *dump)
{
    json_t *buckets = json_incref(
        json_object_get(json_array_get(json_object_get(dump, "pvars"), 0), "distribution"));
    for (size_t i = 0; i < json_array_size(buckets); i++)
        json_object_del(json_array_get(buckets, i), "ranks");
    json_decref(dump);
    return buckets;
}

TEST(any_tree_gives_the_right_figures_and_the_same_buckets)
{
    for (int round = 0; round < 40; round++) {
        int size = 1 + random_below(MOST_RANKS), kinds = 1 << random_below(16), numbers[MOST_RANKS];
        for (int rank = 0; rank < size; rank++)
            numbers[rank] =
                round % 2 && random_below(9) == 0 ? SILENT : random_below(kinds) - kinds / 4;
        numbers[random_below(size)] = 0;
        json_t *dump = dump_of(numbers, size);
        check_pvar(dump, numbers, size);
        size_t index;
        const json_t *cvar = json_array_get(json_object_get(dump, "cvars"), 0), *group;
        assert_in_range(json_array_size(json_object_get(cvar, "differs")), 0, 16);
        if (kinds <= 16)
            json_array_foreach(json_object_get(cvar, "differs"), index, group)
                check_holders(group, numbers, size, json_number_at(group, "value"),
                              json_number_at(group, "value"));
        json_t *one = bounds_of_buckets(dump), *other = bounds_of_buckets(dump_of(numbers, size));
        assert_true(json_equal(one, other));
        json_decref(one);
        json_decref(other);
    }
}

TEST(an_outlier_keeps_a_bucket_and_the_rest_their_detail)
{
    int numbers[MOST_RANKS];
    for (int rank = 0; rank < MOST_RANKS; rank++)
        numbers[rank] = rank == 77 ? 1 : 100000 + rank;
    json_t *buckets = bounds_of_buckets(dump_of(numbers, MOST_RANKS));
    assert_int_equal(json_integer_at(json_array_get(buckets, 0), "max"), 1);
    assert_int_equal(json_array_size(buckets), 1 + MOST_RANKS / 4);
    json_decref(buckets);
}

static size_t size_of_equal_ranks(int size)
{
    int numbers[MOST_RANKS] = {0};
    struct profile profile = merge_as_tree(numbers, 0, size, size);
    struct buffer encoded = {0};
    profile_put(&encoded, &profile);
    size_t bytes = encoded.size;
    buffer_clear(&encoded);
    profile_clear(&profile);
    return bytes;
}

TEST(what_ranks_have_in_common_travels_once)
{
    assert_int_equal(size_of_equal_ranks(60), size_of_equal_ranks(2));
}

enum {
    HOSTS = 4095
};

/* Of the one rank on the last host, which has sent one message to each host with an even number:
 * as many bytes as that, unless the traffic `is_even`. */
static struct profile profile_of_a_talker(bool is_condensed, bool is_even, int own)
{
    struct buffer links = {0}, part = {0};
    struct rangeset reached = {0};
    struct profile profile = {.is_condensed = is_condensed, .job = simulated_facts(HOSTS)};
    traffic_put_head(&part, &(struct traffic_part){.hosts = HOSTS});
    for (int host = 0; host < HOSTS; host += 2) {
        assert_true(rangeset_add(&reached, host, host));
        traffic_cell_put(
            &part, (struct traffic_cell){FLOW_SENT, own, host, 1, is_even ? 8 : (uint64_t)host});
    }
    simulated_add_part(&profile, &peers_merge, &part);
    simulated_add_link(&links, (struct method){.name = "m", .kind = "rdma", .evidence = "observed"},
                       &reached);
    simulated_put_transport(&part, own, HOSTS, 1, buffer_bytes(&links));
    simulated_add_part(&profile, &transport_merge, &part);
    profile_bound_parts(&profile);
    rangeset_clear(&reached);
    buffer_clear(&links);
    buffer_clear(&part);
    return profile;
}

/* The ranges of hosts that it is said to have reached. Each must be one with an even number. */
static int count_links(const struct profile *profile)
{
    const struct transport_part *part = profile_part(profile, &transport_merge);
    struct connmap map;
    assert_true(connmap_init(&map, HOSTS));
    assert_true(links_enter(&map, HOSTS - 1, part->hosts->links));
    const struct rangeset *to = &map.rows[HOSTS - 1].links->to;
    int count = to->count;
    for (int i = 0; i < count; i++)
        assert_true(to->ranges[i].first == to->ranges[i].last && to->ranges[i].first % 2 == 0);
    assert_true(rangeset_contains(to, HOSTS - 1));
    assert_int_equal(part->hosts->is_cut, count < 2048);
    connmap_clear(&map);
    return count;
}

TEST(a_hosts_parts_do_not_grow_with_the_hosts_and_invent_no_link)
{
    struct profile bounded = profile_of_a_talker(true, false, HOSTS - 1),
                   exact = profile_of_a_talker(false, false, HOSTS - 1);
    struct traffic_part *row = profile_part(&bounded, &peers_merge);
    traffic_tidy(row);
    assert_int_equal(row->count, 32 + 1);
    assert_int_equal(row->cells[0].to, 4096 - 2 * 32);
    assert_int_equal(row->cells[32].to, -(2048 - 32));
    assert_int_equal(row->cells[32].count, 2048 - 32);
    uint64_t bytes = 0;
    for (int i = 0; i < row->count; i++)
        bytes += row->cells[i].bytes;
    assert_int_equal(bytes, 2047 * 2048);
    assert_int_equal(count_links(&bounded), 128);
    assert_int_equal(count_links(&exact), 2048);
    profile_clear(&bounded);
    profile_clear(&exact);
}

TEST(even_traffic_keeps_the_hosts_that_follow_the_sender)
{
    struct profile profile = profile_of_a_talker(true, true, HOSTS - 3);
    struct traffic_part *row = profile_part(&profile, &peers_merge);
    traffic_tidy(row);
    for (int i = 0; i < 30; i++)
        assert_int_equal(row->cells[i].to, 2 * i);
    assert_true(row->cells[30].to == HOSTS - 3 && row->cells[31].to == HOSTS - 1);
    profile_clear(&profile);
}

TEST(many_pairs_condense_the_traffic)
{
    assert_false(traffic_goes_by_host(1024, 1024, 512LL * 512));
    assert_true(traffic_goes_by_host(1024, 1024, 512LL * 512 + 1));
    assert_true(traffic_goes_by_host(1025, 1024, 0));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_tree_gives_the_right_figures_and_the_same_buckets),
        cmocka_unit_test(an_outlier_keeps_a_bucket_and_the_rest_their_detail),
        cmocka_unit_test(what_ranks_have_in_common_travels_once),
        cmocka_unit_test(a_hosts_parts_do_not_grow_with_the_hosts_and_invent_no_link),
        cmocka_unit_test(even_traffic_keeps_the_hosts_that_follow_the_sender),
        cmocka_unit_test(many_pairs_condense_the_traffic),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
