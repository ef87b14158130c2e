/* Condensed contributions of random jobs, merged as text up random trees, against brute force. */
#include "common/json_values.h"
#include "profile/document/communicators_section.h"
#include "profile/document/contribution.h"
#include "profile/document/document.h"
#include "profile/document/dump_pvars.h"
#include "profile/document/host_record.h"
#include "profile/document/host_traffic.h"
#include "profile/document/tally.h"
#include "profile/document/terms.h"
#include "unit.h"

enum {
    MOST_RANKS = 200,
    SILENT = -1000000 /* stands for a rank that does not report */
};

static json_t *contribution_of(int rank, int number)
{
    json_t *tally = tally_for_one_rank();
    tally_add(&tally, TALLY_PVARS, json_pack("{s:s, s:s}", "name", "p", "class", "level"), rank,
              json_pack("{s:i}", "value", number));
    tally_add(&tally, TALLY_CVARS, json_pack("{s:s}", "name", "c"), rank,
              json_pack("{s:i}", "value", number));
    return contribution_of_rank(rank, tally, communicators_of_rank(NULL, false), json_object(), 1);
}

static json_t *through_text(json_t *value)
{
    char *text = json_to_text(value, LAYOUT_COMPACT, &(size_t){0});
    json_decref(value);
    value = text ? json_loads(text, 0, NULL) : NULL;
    free(text);
    return value;
}

static json_t *merge_as_tree(const int *numbers, int first, int count)
{
    json_t *contribution = NULL;
    if (count > 1) {
        int left = 1 + random_below(count - 1);
        contribution = merge_as_tree(numbers, first, left);
        contribution_merge(&contribution,
                           through_text(merge_as_tree(numbers, first + left, count - left)));
    } else if (numbers[first] != SILENT) {
        contribution = contribution_of(first, numbers[first]);
        contribution_condense(&contribution, first);
    }
    return contribution;
}

static json_t *dump_of(const int *numbers, int size)
{
    json_t *contribution = merge_as_tree(numbers, 0, size);
    json_t *dump = document_build(json_pack("{s:i}", "ranks", size), contribution);
    json_decref(contribution);
    assert_non_null(dump);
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
    assert_int_equal(dump_first_rank(holders), expected.ranges->first);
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
    const json_t *pvar = dump_find_pvar(dump, "p");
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
    json_t *buckets = json_incref(json_object_get(dump_find_pvar(dump, "p"), "distribution"));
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

TEST(only_what_differs_travels)
{
    json_t *contributions[] = {contribution_of(0, 5), contribution_of(1, 5)};
    struct terms terms = {.size = 2, .rank_limit = 2}, other = terms;
    for (int rank = 0; rank < 2; rank++)
        tally_add_unwanted(&contributions[rank], "level", "own", rank,
                           json_pack("{s:i}", "value", rank));
    likeness_take(contributions[0], &terms.likeness);
    likeness_take(contributions[1], &other.likeness);
    terms_join(&terms, &other);
    for (int rank = 0; rank < 2; rank++)
        terms_apply(&terms, &contributions[rank], rank, &(struct traffic_rows){0}, NULL);
    assert_null(tally_pvar_value(contributions[1], "level p", 1));
    contribution_merge(&contributions[0], contributions[1]);
    assert_int_equal(json_integer_value(tally_pvar_value(contributions[0], "level p", 1)), 5);
    assert_int_equal(json_integer_value(tally_pvar_value(contributions[0], "level own", 1)), 1);
    json_decref(contributions[0]);
}

/* Of the one rank on the last of 4095 hosts, which has sent to every other one: `host` bytes each.
 */
static json_t *record_of_a_talker(bool is_bounded)
{
    enum {
        HOSTS = 4095
    };
    static int host_of[HOSTS];
    static char links[5 * HOSTS];
    static struct traffic_cell cells[HOSTS];
    struct text text = TEXT_IN(links);
    struct traffic_rows rows = {{{cells, 0}}};
    for (int host = 0; host < HOSTS; host += 2) {
        host_of[host] = host;
        text_append(&text, "%s%d", host > 0 ? "," : "", host);
        cells[rows.of_flow->length++] = (struct traffic_cell){host, 1, (uint64_t)host};
    }
    text_append(&text, "\tm\trdma\tobserved\n");
    json_t *record =
        json_pack("{s:i, s:i, s:[[i, s]]}", "host", HOSTS - 1, "hosts", HOSTS, "reports", 0, links);
    host_traffic_add_rank(&record, &rows, host_of);
    host_record_close(&record, is_bounded);
    return record;
}

TEST(a_hosts_record_does_not_grow_with_the_hosts_and_invents_no_link)
{
    json_t *record = record_of_a_talker(true), *exact = record_of_a_talker(false);
    const json_t *row = json_object_get(json_object_get(record, "traffic"), "messages");
    const json_t *others = json_object_get(row, "others"), *to = json_object_get(row, "to");
    assert_int_equal(json_array_size(to), 32);
    assert_int_equal(json_integer_value(json_array_get(to, 0)), 4096 - 2 * 32);
    assert_int_equal(json_integer_at(others, "hosts"), 2048 - 32);
    assert_int_equal(json_integer_at(others, "count"), 2048 - 32);
    assert_int_equal(json_integer_at(others, "bytes") + json_total(json_object_get(row, "bytes")),
                     2047 * 2048);
    assert_non_null(strstr(json_string_at(record, "links"), ",250,252,4094\tm\t"));
    assert_null(strchr(json_string_at(record, "links"), '-'));
    assert_non_null(strstr(json_string_at(exact, "links"), ",4092,4094\tm\t"));
    assert_true(json_object_get(record, "cut") && !json_object_get(exact, "cut"));
    json_decref(record);
    json_decref(exact);
}

TEST(even_traffic_keeps_the_hosts_that_follow_the_sender)
{
    struct traffic_cell cells[10];
    for (int to = 0; to < 10; to++)
        cells[to] = (struct traffic_cell){to, 1, 8};
    struct traffic_row row = {cells, 10};
    assert_int_equal(traffic_row_keep_heaviest(&row, 3, 8).bytes, 7 * 8);
    assert_true(row.length == 3 && cells[0].to == 0 && cells[1].to == 8 && cells[2].to == 9);
}

TEST(many_pairs_condense_only_the_traffic)
{
    struct terms terms = {.size = 1024, .rank_limit = 1024, .pairs = 512ULL * 512};
    assert_false(terms_condense_values(&terms) || terms_condense_traffic(&terms));
    terms.pairs++;
    assert_true(!terms_condense_values(&terms) && terms_condense_traffic(&terms));
    terms = (struct terms){.size = 1025, .rank_limit = 1024};
    assert_true(terms_condense_values(&terms) && terms_condense_traffic(&terms));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_tree_gives_the_right_figures_and_the_same_buckets),
        cmocka_unit_test(an_outlier_keeps_a_bucket_and_the_rest_their_detail),
        cmocka_unit_test(only_what_differs_travels),
        cmocka_unit_test(a_hosts_record_does_not_grow_with_the_hosts_and_invents_no_link),
        cmocka_unit_test(even_traffic_keeps_the_hosts_that_follow_the_sender),
        cmocka_unit_test(many_pairs_condense_only_the_traffic),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
