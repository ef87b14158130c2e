#include "profile/document/document.h"
#include "common/json_values.h"
#include "profile/document/host_record.h"
#include "profile/document/statistics.h"
#include "profile/document/tally.h"
#include "profile/document/variables_section.h"
#include "unit.h"

#include <limits.h>
#include <math.h>

/* Reads JSON that is written with single quotes. */
static json_t *parse(const char *text)
{
    char *copy = strdup(text);
    for (char *quote = copy; (quote = strchr(quote, '\''));)
        *quote = '"';
    json_t *json = json_loads(copy, JSON_DECODE_ANY, NULL);
    free(copy);
    assert_non_null(json);
    return json;
}

/* Takes `actual` over. */
static void check(json_t *actual, const char *expected_text)
{
    json_t *expected = parse(expected_text);
    if (!json_equal(actual, expected))
        fail_msg("got %s, not %s", json_dumps(actual, JSON_ENCODE_ANY), expected_text);
    json_decref(actual);
    json_decref(expected);
}

TEST(awkward_values_become_valid_json)
{
    check(json_from_bytes("caf\xe9 \xc3\xa9\xf0\x9f\x98\x80"),
          "'caf\\ufffd \\u00e9\\ud83d\\ude00'");
    check(json_from_bytes("\xed\xa0\x80\xc0\xaf\xe2\x82"),
          "'\\ufffd\\ufffd\\ufffd\\ufffd\\ufffd\\ufffd\\ufffd'");
    check(json_from_double(NAN), "null");
    check(json_from_double(-INFINITY), "null");
    check(json_from_unsigned(LLONG_MAX, false), "9223372036854775807");
    check(json_from_unsigned(1ULL << 63, false), "9223372036854775808.0");
    check(json_from_unsigned(ULLONG_MAX, true), "'18446744073709551615'");
}

static void check_statistics(const char *per_rank_text, const char *expected)
{
    json_t *per_rank = parse(per_rank_text), *pvar = json_object();
    struct statistics statistics = {0};
    for (size_t rank = 0; rank < json_array_size(per_rank); rank++)
        assert_true(statistics_add(&statistics, json_array_get(per_rank, rank), 1));
    statistics_put(&pvar, &statistics);
    statistics_clear(&statistics);
    check(pvar, expected);
    json_decref(per_rank);
}

TEST(statistics_cover_every_shape)
{
    check_statistics("[3, null, -1]", "{'sum': 2, 'min': -1, 'max': 3}");
    check_statistics("['a', null]", "{'sum': null, 'min': null, 'max': null}");
    check_statistics("[[1, 5], [2], null]", "{'sum': [3, 5], 'min': [1, 5], 'max': [2, 5]}");
    check_statistics("[1e308, 1e308]", "{'sum': null, 'min': 1e308, 'max': 1e308}");
    check_statistics("[9223372036854775807, 9223372036854775806]",
                     "{'sum': 18446744073709551613.0, 'min': 9223372036854775806,"
                     " 'max': 9223372036854775807}");
}

/* Each rank has one pvar and one cvar with this reading. "" lacks them, and NULL never reports. */
static json_t *merge_as_tree(const char *const *readings, int first, int count)
{
    if (count > 1) {
        int left = 1 + random_below(count - 1);
        json_t *tally = merge_as_tree(readings, first, left);
        tally_merge(&tally, merge_as_tree(readings, first + left, count - left));
        return tally;
    }
    json_t *tally = readings[first] ? tally_for_one_rank() : NULL;
    if (tally && *readings[first]) {
        tally_add(&tally, TALLY_PVARS, parse("{'name': 'p'}"), first, parse(readings[first]));
        tally_add(&tally, TALLY_CVARS, parse("{'name': 'c'}"), first, parse(readings[first]));
    }
    return tally;
}

TEST(any_merge_order_gives_the_same_dump)
{
    static const char *const readings[] = {
        "",   "{'value': 1}",   "{'value': 1}", "{'value': 2}",
        NULL, "{'error': 'x'}", "{'value': 1}", "{'error': 'x'}"};
    for (int round = 0; round < 200; round++) {
        json_t *tally = merge_as_tree(readings, 0, 8), *dump = json_object();
        assert_int_equal(tally_rank_count(tally), 7);
        struct census census = census_create(0, false);
        census_add_tally(&census, tally);
        census_close(&census, 8);
        variables_section_put(&dump, &census, tally, 8);
        census_clear(&census);
        check(dump,
              "{'pvars': [{'name': 'p', 'sum': 5, 'min': 1, 'max': 2,"
              "            'per_rank': [null, 1, 1, 2, null, null, 1, null]}],"
              " 'cvars': [{'name': 'c', 'value': 1, 'differs': [{'ranks': '1-2,6', 'value': 1},"
              "                                                 {'ranks': '3', 'value': 2}]}],"
              " 'unreadable': ["
              "  {'kind': 'pvar', 'name': 'p', 'ranks': '0,4', 'reason': 'these ranks did not "
              "report it'},"
              "  {'kind': 'pvar', 'name': 'p', 'ranks': '5,7', 'reason': 'x'},"
              "  {'kind': 'cvar', 'name': 'c', 'ranks': '0,4', 'reason': 'these ranks did not "
              "report it'},"
              "  {'kind': 'cvar', 'name': 'c', 'ranks': '5,7', 'reason': 'x'}]}");
        json_decref(tally);
    }
}

static void add_map_pvar(json_t **tally, const char *name, json_t *value)
{
    tally_add(tally, TALLY_PVARS, json_pack("{s:s, s:s}", "name", name, "class", "generic"), 0,
              json_pack("{s:o}", "value", value));
}

TEST(a_missing_rank_makes_its_pairs_unknown_and_not_unused)
{
    json_t *tally = tally_for_one_rank();
    add_map_pvar(&tally, "map_hosts", json_integer(2));
    add_map_pvar(&tally, "map_host", json_integer(0));
    add_map_pvar(&tally, "map_links", json_string("1\tm\ttcp\tobserved\n"));
    json_t *report = json_pack("{s:[o]}", "hosts", host_record_of_rank(tally, 0));
    json_t *connections = document_connections(report, 2);
    json_decref(report);
    check(json_incref(json_object_get(connections, "unused")), "[]");
    check(json_incref(json_object_get(connections, "exceptions")),
          "[{'from': 1, 'to': '0', 'method': 'unknown', 'kind': 'unknown', 'evidence': 'none'}]");
    json_decref(connections);
    json_decref(tally);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(awkward_values_become_valid_json),
        cmocka_unit_test(statistics_cover_every_shape),
        cmocka_unit_test(any_merge_order_gives_the_same_dump),
        cmocka_unit_test(a_missing_rank_makes_its_pairs_unknown_and_not_unused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
