/* What the dump's writer makes of a profile. */
#include "profile/dump/writer.h"
#include "modules/transport/outside/section.h"
#include "profile/dump/json_values.h"
#include "simulated.h"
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

/* null stands for a rank that lacks the variables, and an object for an error. */
static void put_reading(const json_t *value, struct buffer *reading)
{
    if (json_is_null(value))
        return;
    if (json_is_string(value) || json_is_object(value)) {
        reading_put_text(reading, json_is_string(value) ? FORM_STRING : FORM_ERROR, "x");
    } else if (json_is_real(value)) {
        reading_put_double(reading, json_real_value(value));
    } else if (json_is_integer(value)) {
        reading_put_bits(reading, FORM_SIGNED, (uint64_t)json_integer_value(value));
    } else {
        reading_put_head(reading, FORM_SIGNED, (int)json_array_size(value));
        for (size_t i = 0; i < json_array_size(value); i++)
            reading_put_element(reading, (uint64_t)json_integer_value(json_array_get(value, i)));
    }
}

/* false stands for a rank that never reports. */
static struct profile merge_as_tree(const json_t *values, int first, int count)
{
    if (count > 1) {
        int left = 1 + random_below(count - 1);
        struct profile profile = merge_as_tree(values, first, left),
                       later = merge_as_tree(values, first + left, count - left);
        simulated_send(&later, &profile);
        return profile;
    }
    struct profile profile = {.job = simulated_facts((int)json_array_size(values))};
    const json_t *value = json_array_get(values, (size_t)first);
    if (json_is_false(value))
        return profile;
    struct buffer reading = {0};
    put_reading(value, &reading);
    simulated_add_rank(&profile, first, buffer_bytes(&reading));
    buffer_clear(&reading);
    return profile;
}

static json_t *dump_of(const char *values_text)
{
    json_t *values = parse(values_text);
    struct profile profile = merge_as_tree(values, 0, (int)json_array_size(values));
    json_t *dump = dump_from_profile(&profile, NULL);
    profile_clear(&profile);
    json_decref(values);
    return dump;
}

/* Compares only the members that `expected` has. */
static void check_members(const json_t *actual, const char *expected_text)
{
    json_t *chosen = parse(expected_text), *value;
    const char *key;
    json_object_foreach(chosen, key, value)
        assert_int_equal(json_object_set(chosen, key, json_object_get(actual, key)), 0);
    check(chosen, expected_text);
}

static void check_statistics(const char *per_rank, const char *expected)
{
    json_t *dump = dump_of(per_rank);
    check_members(json_array_get(json_object_get(dump, "pvars"), 0), expected);
    json_decref(dump);
}

TEST(statistics_cover_every_shape)
{
    check_statistics("[3, null, -1]", "{'sum': 2, 'min': -1, 'max': 3}");
    check_statistics("['a', null]", "{'sum': null, 'min': null, 'max': null}");
    check_statistics("[[1, 5, 7], [2, 0], null]",
                     "{'sum': [3, 5, 7], 'min': [1, 0, 7], 'max': [2, 5, 7]}");
    check_statistics("[1e308, 1e308]", "{'sum': null, 'min': 1e308, 'max': 1e308}");
    check_statistics("[9223372036854775807, 9223372036854775806]",
                     "{'sum': 18446744073709551613.0, 'min': 9223372036854775806,"
                     " 'max': 9223372036854775807}");
}

TEST(any_merge_order_gives_the_same_dump)
{
    for (int round = 0; round < 200; round++) {
        json_t *dump = dump_of("[null, 1, 1, 2, false, {}, 1, {}]");
        check_members(json_array_get(json_object_get(dump, "pvars"), 0),
                      "{'name': 'p', 'sum': 5, 'min': 1, 'max': 2, 'per_rank': [null, 1, 1, 2, "
                      "null, null, 1, null]}");
        check_members(json_array_get(json_object_get(dump, "cvars"), 0),
                      "{'name': 'c', 'value': 1, 'differs': [{'ranks': '1-2,6', 'value': 1}, "
                      "{'ranks': '3', 'value': 2}]}");
        check_members(
            dump, "{'unreadable': ["
                  "{'kind': 'pvar', 'name': 'p', 'class': 'level', 'ranks': '0,4', 'reason': "
                  "'these ranks did not report it'},"
                  "{'kind': 'pvar', 'name': 'p', 'class': 'level', 'ranks': '5,7', 'reason': 'x'},"
                  "{'kind': 'cvar', 'name': 'c', 'ranks': '0,4', 'reason': 'these ranks did not "
                  "report it'},"
                  "{'kind': 'cvar', 'name': 'c', 'ranks': '5,7', 'reason': 'x'}]}");
        json_decref(dump);
    }
}

TEST(a_missing_rank_makes_its_pairs_unknown_and_not_unused)
{
    struct buffer links = {0}, part = {0};
    struct profile profile = {.job = simulated_facts(2)};
    simulated_add_link(&links, (struct method){.name = "m", .kind = "tcp", .evidence = "observed"},
                       &(struct rangeset){&(struct range){1, 1}, 1});
    simulated_put_transport(&part, 0, 2, 1, buffer_bytes(&links));
    simulated_add_part(&profile, &transport_merge, &part);
    json_t *connections = connections_section(&profile);
    check_members(connections, "{'unused': [], 'exceptions': [{'from': 1, 'to': '0', 'method': "
                               "'unknown', 'kind': 'unknown', 'evidence': 'none'}]}");
    json_decref(connections);
    profile_clear(&profile);
    buffer_clear(&links);
    buffer_clear(&part);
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
