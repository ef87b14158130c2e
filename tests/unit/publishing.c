/* What the registry takes and refuses. */
#include "common/array.h"
#include "mpit/registry/registry.h"
#include "unit.h"

#include <math.h>
#include <stdio.h>

static char error[512];
static uint64_t amount;
static int number;
static double real;

static enum pvarium_status publish(const struct pvarium_table *table)
{
    error[0] = '\0';
    return registry_publish(table, &TEXT_IN(error));
}

static int count_entries(void)
{
    int count = 0;
    for (int kind = 0; kind < ENTRY_KINDS; kind++)
        count += registry_count(kind);
    return count;
}

static int read_text(const struct pvarium_query *query, char *text)
{
    return snprintf(text, query->count, "text") < 0;
}

struct record {
    int first;
    double second;
    char third;
};

static struct pvarium_timer timer;
static struct pvarium_level level;
static struct pvarium_event event;
static char unterminated[2] = {'a', 'b'};
static const struct pvarium_item two[] = {{"a", 0}, {"b", 1}}, twins[] = {{"a", 0}, {"A", 1}},
                                 high[] = {{"x", 7}};
static const struct pvarium_enum good_enum = PVARIUM_ENUM("good", two),
                                 twin_enum = PVARIUM_ENUM("twins", twins),
                                 rival_enum = PVARIUM_ENUM("good", high),
                                 high_enum = PVARIUM_ENUM("high", high);
static const struct pvarium_field late[] = {PVARIUM_FIELD(struct record, second)},
                                  doubled[] = {PVARIUM_FIELD(struct record, first),
                                               PVARIUM_FIELD(struct record, first)},
                                  letter[] = {PVARIUM_FIELD(struct record, first),
                                              PVARIUM_FIELD(struct record, third)};

#define LOCAL PVARIUM_SCOPE_LOCAL
static const struct {
    struct pvarium_row row;
    const char *fault;
} faulty[] = {
    {PVARIUM_PVAR(PVARIUM_COUNTER, "count", &amount, NULL, "D."), "its name is taken by lib"},
    {PVARIUM_CVAR_BOOL(LOCAL, "MODE", &number, NULL, "D."), "its name is taken by lib"},
    {PVARIUM_CATEGORY("top", NULL, "Another."), "its name is taken by lib"},
    {PVARIUM_CATEGORY("x", "x", "D."), "its parent is not a category that came before"},
    {PVARIUM_PVAR(PVARIUM_COUNTER, "x", &amount, NULL, NULL), "it has no description"},
    {PVARIUM_CVAR_BOOL(LOCAL, "x", &number, NULL, " \n"), "it has no description"},
    {PVARIUM_PVAR(PVARIUM_SIZE, "x", &amount, NULL, "D. [provider: host]"), "provider label"},
    {PVARIUM_PVAR(PVARIUM_SIZE, "", &amount, NULL, "D."), "its name must be"},
    {PVARIUM_PVAR(PVARIUM_SIZE, NULL, &amount, NULL, "D."), "its name must be"},
    {PVARIUM_PVAR(PVARIUM_SIZE, "a b", &amount, NULL, "D."), "its name must be"},
    {PVARIUM_PVAR(PVARIUM_SIZE, "\x1b", &amount, NULL, "D."), "its name must be"},
    {PVARIUM_PVAR(PVARIUM_SIZE, "x", &amount, "a]", "D."), "its unit must be"},
    {PVARIUM_PVAR(PVARIUM_COUNTER, "x", &real, NULL, "D."), "a counter must be a uint64_t"},
    {PVARIUM_PVAR(PVARIUM_STATE, "x", &amount, NULL, "D."), "a state must be an int"},
    {PVARIUM_PVAR(PVARIUM_LEVEL, "x", &number, NULL, "D."), "a level must be"},
    {PVARIUM_PVAR(PVARIUM_SIZE, "x", &timer, NULL, "D."), "a size must be"},
    {PVARIUM_PVAR(PVARIUM_PERCENTAGE, "x", &amount, NULL, "D."), "a percentage must be a double"},
    {PVARIUM_PVAR(PVARIUM_HIGHWATERMARK, "x", &amount, NULL, "D."), "must be a pvarium_level"},
    {PVARIUM_PVAR(PVARIUM_LOWWATERMARK, "x", &real, NULL, "D."), "must be a pvarium_level"},
    {PVARIUM_PVAR(PVARIUM_AGGREGATE, "x", &number, NULL, "D."), "an aggregate must be"},
    {PVARIUM_PVAR(PVARIUM_TIMER, "x", &level, NULL, "D."), "a timer must be"},
    {PVARIUM_PVAR(PVARIUM_GENERIC, "x", &timer, NULL, "D."), "a generic pvar must be"},
    {PVARIUM_PVAR(LOCAL, "x", &amount, NULL, "D."), "it names no class"},
    {PVARIUM_PVAR(PVARIUM_TIMER, "x", &real, "cycles", "D."), "the unit of this timer is seconds"},
    {PVARIUM_PVAR(PVARIUM_TIMER, "x", &timer, NULL, "D."), "its storage serves another row"},
    {PVARIUM_PVAR(PVARIUM_HIGHWATERMARK, "x", &level, NULL, "D."),
     "its storage serves another row"},
    {PVARIUM_PVAR(PVARIUM_SIZE, "x", (uint64_t *)NULL, NULL, "D."), "it has no storage"},
    {PVARIUM_PVAR_ARRAY(PVARIUM_SIZE, "x", &amount, 0, NULL, "D."), "its count must be"},
    {PVARIUM_PVAR(PVARIUM_SIZE | PVARIUM_STARTABLE, "x", &amount, NULL, "D."), "can be started"},
    {PVARIUM_PVAR(PVARIUM_SIZE | PVARIUM_PER_COMM, "x", &amount, NULL, "D."), "only a callback"},
    {PVARIUM_PVAR(PVARIUM_SIZE | PVARIUM_BEFORE_INIT, "x", &amount, NULL, "D."), "not for pvars"},
    {PVARIUM_PVAR_CALLBACK(PVARIUM_GENERIC, "x", read_text, NULL, NULL, NULL, "D."),
     "a length callback"},
    {PVARIUM_PVAR_ENUM("x", &number, &twin_enum, "D."), "differ by more than case"},
    {PVARIUM_PVAR_ENUM("x", &number, &rival_enum, "D."), "another enum has the name"},
    {PVARIUM_CVAR_ENUM(LOCAL, "x", &number, NULL, NULL, "D."), "not made with PVARIUM_ENUM"},
    {PVARIUM_CVAR_ENUM(LOCAL, "x", &number, &high_enum, NULL, "D."), "its default is not among"},
    {PVARIUM_CVAR_INT(LOCAL, "x", &number, 1, 9, NULL, "D."), "its default is not among"},
    {PVARIUM_CVAR_STRING(LOCAL, "x", unterminated, NULL, "D."), "its default is not among"},
    {PVARIUM_CVAR_INT(LOCAL, "x", &number, 9, 1, NULL, "D."), "its range is empty"},
    {PVARIUM_CVAR_DOUBLE(LOCAL, "x", &real, 0, NAN, NULL, "D."), "its range is empty"},
    {PVARIUM_CVAR_INT(LOCAL, "x", &number, 0, INT64_MAX, NULL, "D."), "does not fit in an int"},
    {{PVARIUM_ROW_INT_, LOCAL, "x", "D.", .source = {PVARIUM_TYPE_DOUBLE_, 1, 8, &real}},
     "wrong type"},
    {PVARIUM_PVAR(PVARIUM_GENERIC, "x", unterminated, NULL, "D."),
     "a string needs PVARIUM_PVAR_ARRAY"},
    {PVARIUM_CVAR_BOOL(PVARIUM_COUNTER, "x", &number, NULL, "D."), "it names no scope"},
    {PVARIUM_EVENT("x", &event, late, "D."), "must begin with the record's first member"},
    {PVARIUM_EVENT("x", &event, doubled, "D."), "keep their order"},
    {PVARIUM_EVENT("x", &event, letter, "D."), "a field must be"},
    {{.kind = 99, .name = "x"}, "not a kind of row"},
};

static const struct pvarium_row good[] = {
    PVARIUM_CATEGORY("top", NULL, "D."),
    PVARIUM_PVAR(PVARIUM_COUNTER, "count", &amount, NULL, "D."),
    PVARIUM_PVAR(PVARIUM_TIMER, "count", &timer, NULL, "A namesake of another class."),
    PVARIUM_PVAR(PVARIUM_HIGHWATERMARK, "peak", &level, NULL, "D."),
    PVARIUM_CVAR_ENUM(LOCAL, "MODE", &number, &good_enum, NULL, "D."),
};

static void try_each_faulty_row(void)
{
    int entries = count_entries();
    struct pvarium_row rows[ARRAY_LENGTH(good) + 1];
    memcpy(rows, good, sizeof good);
    const struct pvarium_table table = PVARIUM_TABLE("lib", rows);
    for (int i = 0; i < ARRAY_LENGTH(faulty); i++) {
        rows[ARRAY_LENGTH(good)] = faulty[i].row;
        char place[200];
        snprintf(place, sizeof place,
                 "row 5 (%s) of lib: ", faulty[i].row.name ? faulty[i].row.name : "NULL");
        if (publish(&table) != PVARIUM_INVALID || !text_begins_with(error, place) ||
            !strstr(error, faulty[i].fault))
            fail_msg("case %d wants '%s', and got '%s'", i, faulty[i].fault, error);
        assert_int_equal(count_entries(), entries);
        assert_null(registry_provider_of(&table));
        assert_true(!timer.watch_.link && !level.high_.link);
    }
}

TEST(one_faulty_row_refuses_the_table_and_is_named)
{
    try_each_faulty_row();
    assert_null(registry_find(ENTRY_PVAR, "count", PVARIUM_COUNTER));
}

TEST(withdrawn_rows_come_back_only_as_they_were)
{
    const struct pvarium_table table = PVARIUM_TABLE("lib", good), copy = table;
    assert_int_equal(publish(&table), PVARIUM_OK);
    const struct registry_entry *count = registry_find(ENTRY_PVAR, "count", PVARIUM_COUNTER);
    int entries = count_entries();
    assert_int_equal(publish(&table), PVARIUM_INVALID);
    assert_string_equal(error, "the table: it is published already");
    assert_int_equal(publish(&copy), PVARIUM_INVALID);
    registry_withdraw(&copy);
    assert_true(refcount_is_open(&count->refcount));

    registry_withdraw(&table);
    try_each_faulty_row();
    assert_false(refcount_is_open(&count->refcount));
    const struct pvarium_row changed[] = {
        good[0], PVARIUM_PVAR(PVARIUM_COUNTER, "count", &amount, "bytes", "D.")};
    assert_int_equal(publish(&(struct pvarium_table)PVARIUM_TABLE("lib", changed)),
                     PVARIUM_INVALID);
    assert_non_null(strstr(error, "it differs from the withdrawn row"));

    assert_int_equal(publish(&copy), PVARIUM_OK);
    assert_true(refcount_is_open(&count->refcount) && count_entries() == entries);
    registry_withdraw(&copy);
}

TEST(rows_of_a_later_header_are_understood)
{
    const struct {
        struct pvarium_row row;
        char more[40];
    } rows[] = {{PVARIUM_PVAR(PVARIUM_SIZE, "grown_1", &amount, NULL, "D."), "new"},
                {PVARIUM_PVAR(PVARIUM_SIZE, "grown_2", &amount, NULL, "D."), "new"}};
    struct pvarium_table table = {sizeof table + 8, "later", {rows, sizeof *rows, 2}};
    assert_int_equal(publish(&table), PVARIUM_OK);
    assert_non_null(registry_find(ENTRY_PVAR, "grown_2", PVARIUM_SIZE));
    registry_withdraw(&table);

    table.rows.item_size = sizeof rows->row - 8;
    assert_int_equal(publish(&table), PVARIUM_INVALID);
    assert_int_equal(publish(&(struct pvarium_table){0}), PVARIUM_INVALID);
    assert_int_equal(publish(NULL), PVARIUM_INVALID);
}

TEST(the_largest_table_is_taken_and_a_larger_one_refused)
{
    static struct pvarium_row rows[ROW_MOST_ROWS + 1];
    static char names[ROW_MOST_ROWS + 1][20];
    for (int i = 0; i < ARRAY_LENGTH(rows); i++) {
        snprintf(names[i], sizeof *names, "many_%d", i);
        rows[i] = (struct pvarium_row)PVARIUM_PVAR(PVARIUM_SIZE, names[i], &amount, NULL, "D.");
    }
    struct pvarium_table table = PVARIUM_TABLE("many", rows);
    assert_int_equal(publish(&table), PVARIUM_INVALID);
    table.rows.count--;
    assert_int_equal(publish(&table), PVARIUM_OK);
    memset(names, 0, sizeof names);
    assert_non_null(registry_find(ENTRY_PVAR, "many_65535", PVARIUM_SIZE));
    registry_withdraw(&table);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(one_faulty_row_refuses_the_table_and_is_named),
        cmocka_unit_test(withdrawn_rows_come_back_only_as_they_were),
        cmocka_unit_test(rows_of_a_later_header_are_understood),
        cmocka_unit_test(the_largest_table_is_taken_and_a_larger_one_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
