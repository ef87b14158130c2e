/* A library's pvars and categories, as a tool sees them. */
#include "common/clock.h"
#include "mpit_test.h"

#include <stdio.h>
#include <unistd.h>

static int activity = 5, numbers[2] = {-1, 2};
static uint64_t size = UINT64_MAX, events, buckets[3], cycles;
static int64_t balance = -3;
static double share = 0.25, work;
static char text[8] = "hello";
static struct pvarium_level level;
static struct pvarium_timer timer;

static int read_doubled(const struct pvarium_query *query, uint64_t *values)
{
    const uint64_t *source = query->context;
    for (int i = 0; i < query->count; i++)
        values[i] = 2 * source[i];
    return activity == 5 ? PVARIUM_OK : -42;
}

static int three(const struct pvarium_query *query)
{
    return strcmp(query->name, "doubled") == 0 ? 3 : -1;
}

static const struct pvarium_item state_names[] = {{"idle", 5}, {"busy", -9}};
static const struct pvarium_enum states = PVARIUM_ENUM("lib_states", state_names);

static const struct pvarium_row rows[] = {
    PVARIUM_CATEGORY("lib", NULL, "A library."),
    PVARIUM_PVAR_ENUM("state", &activity, &states, "Its state."),
    PVARIUM_PVAR(PVARIUM_SIZE, "size", &size, "bytes", "D."),
    PVARIUM_PVAR(PVARIUM_PERCENTAGE, "share", &share, NULL, "D."),
    PVARIUM_PVAR(PVARIUM_COUNTER, "events", &events, "events", "Its events."),
    PVARIUM_PVAR(PVARIUM_AGGREGATE, "work", &work, NULL, "D."),
    PVARIUM_PVAR(PVARIUM_TIMER, "time", &timer, NULL, "Its time."),
    PVARIUM_PVAR(PVARIUM_TIMER | PVARIUM_CONTINUOUS | PVARIUM_NO_RESET, "cycles", &cycles, "cycles",
                 "D."),
    PVARIUM_PVAR(PVARIUM_GENERIC, "balance", &balance, NULL, "D."),
    PVARIUM_CATEGORY("lib_queue", "lib", "Its queue."),
    PVARIUM_PVAR(PVARIUM_LEVEL, "queue", &level, NULL, "D."),
    PVARIUM_PVAR(PVARIUM_HIGHWATERMARK, "queue", &level, NULL, "D."),
    PVARIUM_PVAR(PVARIUM_LOWWATERMARK, "queue", &level, NULL, "D."),
    PVARIUM_CATEGORY("lib_arrays", "lib_queue", "Its arrays."),
    PVARIUM_PVAR_ARRAY(PVARIUM_GENERIC, "numbers", numbers, 2, NULL, "D."),
    PVARIUM_PVAR_ARRAY(PVARIUM_GENERIC, "text", text, sizeof text, NULL, "D."),
    PVARIUM_PVAR_CALLBACK(PVARIUM_COUNTER, "doubled", read_doubled, three, buckets, NULL, "D."),
    PVARIUM_PVAR_CALLBACK(PVARIUM_LEVEL, "refused", read_doubled, three, buckets, NULL, "D."),
};
static const struct pvarium_table table = PVARIUM_TABLE("lib", rows);

#define CLASS(name) MPI_T_PVAR_CLASS_##name

static bool has_integer_timers(void)
{
    return getenv("PVARIUM_INTEGER_TIMERS") != NULL;
}

TEST(each_class_has_a_legal_type_and_its_flags)
{
    MPI_Datatype whole = MPI_UNSIGNED_LONG_LONG;
    const struct {
        const char *name;
        int var_class;
        MPI_Datatype type;
        int readonly, continuous, count;
    } expected[] = {
        {"state", CLASS(STATE), MPI_INT, 1, 1, 1},
        {"queue", CLASS(LEVEL), whole, 1, 1, 1},
        {"size", CLASS(SIZE), whole, 1, 1, 1},
        {"share", CLASS(PERCENTAGE), MPI_DOUBLE, 1, 1, 1},
        {"queue", CLASS(HIGHWATERMARK), whole, 0, 0, 1},
        {"queue", CLASS(LOWWATERMARK), whole, 0, 0, 1},
        {"events", CLASS(COUNTER), whole, 0, 1, 1},
        {"doubled", CLASS(COUNTER), whole, 0, 1, 3},
        {"work", CLASS(AGGREGATE), MPI_DOUBLE, 0, 1, 1},
        {"time", CLASS(TIMER), has_integer_timers() ? whole : MPI_DOUBLE, 0, 0, 1},
        {"dims_bal", CLASS(TIMER), has_integer_timers() ? whole : MPI_DOUBLE, 1, 0, 1},
        {"cycles", CLASS(TIMER), whole, 1, 1, 1},
        {"balance", CLASS(GENERIC), MPI_INT64_T, 1, 1, 1},
        {"text", CLASS(GENERIC), MPI_CHAR, 1, 1, sizeof text},
    };
    for (int i = 0; i < ARRAY_LENGTH(expected); i++) {
        int index = pvar_index(expected[i].name, expected[i].var_class), var_class, bind, readonly,
            continuous, atomic, count;
        MPI_Datatype type;
        MPI_T_enum enumtype;
        OK(MPI_T_pvar_get_info(index, NULL, NULL, NULL, &var_class, &type, &enumtype, NULL, NULL,
                               &bind, &readonly, &continuous, &atomic));
        assert_true(var_class == expected[i].var_class && type == expected[i].type &&
                    bind == MPI_T_BIND_NO_OBJECT);
        assert_true(readonly == expected[i].readonly && atomic == !readonly &&
                    continuous == expected[i].continuous);
        assert_int_equal(enumtype != MPI_T_ENUM_NULL, var_class == CLASS(STATE));
        /* The object of an unbound variable is ignored. */
        OK(MPI_T_pvar_handle_alloc(new_session(), index, (void *)1, &(MPI_T_pvar_handle){0},
                                   &count));
        assert_int_equal(count, expected[i].count);
    }
}

TEST(present_values_are_the_librarys)
{
    MPI_T_pvar_session session = new_session();
    int read[3] = {0, 0, 7};
    char string[sizeof text + 1] = "########";
    OK(MPI_T_pvar_read(session, new_pvar(session, "state", CLASS(STATE)), read));
    assert_true(read[0] == 5 && read[1] == 0);
    OK(MPI_T_pvar_read(session, new_pvar(session, "numbers", CLASS(GENERIC)), read));
    assert_true(read[0] == -1 && read[1] == 2 && read[2] == 7);
    assert_true(count_in(session, new_pvar(session, "size", CLASS(SIZE))) == UINT64_MAX);
    assert_true((int64_t)count_in(session, new_pvar(session, "balance", CLASS(GENERIC))) == -3);
    assert_true(real_in(session, new_pvar(session, "share", CLASS(PERCENTAGE))) == 0.25);
    memset(text, 'x', sizeof text);
    OK(MPI_T_pvar_read(session, new_pvar(session, "text", CLASS(GENERIC)), string));
    assert_string_equal(string, "xxxxxxx");
}

TEST(watermarks_belong_to_their_handles)
{
    MPI_T_pvar_session a = new_session(), b = new_session();
    pvarium_level_set(&level, 50);
    MPI_T_pvar_handle high_a = new_pvar(a, "queue", CLASS(HIGHWATERMARK)),
                      high_b = new_pvar(b, "queue", CLASS(HIGHWATERMARK));
    MPI_T_pvar_handle low_a = new_pvar(a, "queue", CLASS(LOWWATERMARK));
    pvarium_level_set(&level, 10);
    assert_int_equal(count_in(a, high_a), 50);
    OK(MPI_T_pvar_start(a, MPI_T_PVAR_ALL_HANDLES));
    pvarium_level_add(&level, 20);
    pvarium_level_add(&level, -25);
    OK(MPI_T_pvar_start(b, high_b));
    pvarium_level_add(&level, 3);
    assert_true(count_in(a, high_a) == 30 && count_in(a, low_a) == 5 && count_in(b, high_b) == 8);

    unsigned long long before;
    OK(MPI_T_pvar_readreset(a, high_a, &before));
    OK(MPI_T_pvar_stop(b, high_b));
    pvarium_level_set(&level, 9);
    assert_true(before == 30 && count_in(a, high_a) == 9 && count_in(b, high_b) == 8);
}

TEST(a_timer_measures_its_intervals)
{
    MPI_T_pvar_session session = new_session();
    MPI_T_pvar_handle handle = new_pvar(session, "time", CLASS(TIMER));
    OK(MPI_T_pvar_start(session, handle));
    uint64_t before = clock_nanoseconds(), began = pvarium_timer_begin(&timer);
    usleep(2000);
    /* One that starts in mid-interval reads what it would if it were alone. */
    MPI_T_pvar_session other = new_session();
    MPI_T_pvar_handle late = new_pvar(other, "time", CLASS(TIMER));
    OK(MPI_T_pvar_start(other, late));
    pvarium_timer_end(&timer, began);
    uint64_t most = clock_nanoseconds() - before;
    uint64_t read = has_integer_timers() ? count_in(session, handle)
                                         : (uint64_t)(real_in(session, handle) * 1e9);
    assert_in_range(read, 2000000, most);
    assert_int_equal(count_in(other, late), 0);

    char description[64], expected[64];
    OK(MPI_T_pvar_get_info(pvar_index("time", CLASS(TIMER)), NULL, NULL, NULL, NULL, NULL, NULL,
                           description, &(int){sizeof description}, NULL, NULL, NULL, NULL));
    snprintf(expected, sizeof expected, "Its time. [provider: lib; unit: %sseconds]",
             has_integer_timers() ? "nano" : "");
    assert_string_equal(description, expected);
    REFUSED(MPI_T_cvar_write(new_cvar("PVARIUM_INTEGER_TIMERS"), &(int){1}), CVAR_SET_NEVER);
}

TEST(a_callback_that_fails_gives_a_code)
{
    MPI_T_pvar_session session = new_session();
    MPI_T_pvar_handle handle = new_pvar(session, "doubled", CLASS(COUNTER)), refused = handle;
    unsigned long long values[3];
    buckets[1] += 4;
    activity = -9;
    REFUSED(MPI_T_pvar_read(session, handle, values), INVALID);
    REFUSED(MPI_T_pvar_reset(session, MPI_T_PVAR_ALL_HANDLES), PVAR_NO_WRITE);
    activity = 5;
    OK(MPI_T_pvar_read(session, handle, values));
    assert_true(values[0] == 0 && values[1] == 8 && values[2] == 0);

    int count = 7;
    REFUSED(MPI_T_pvar_handle_alloc(session, pvar_index("refused", CLASS(LEVEL)), NULL, &refused,
                                    &count),
            INVALID);
    assert_true(refused == MPI_T_PVAR_HANDLE_NULL && count == 0);
}

TEST(categories_nest_and_grow_at_their_ends)
{
    int members[64], pvars, children, before, after, variables, total;
    OK(MPI_T_category_get_info(category_index("lib_queue"), NULL, NULL, NULL, NULL, NULL, &pvars,
                               &children));
    OK(MPI_T_category_get_categories(category_index("lib_queue"), 1, members));
    assert_true(children == 1 && members[0] == category_index("lib_arrays"));
    OK(MPI_T_category_changed(&before));
    OK(MPI_T_pvar_get_num(&variables));

    static struct pvarium_table tables[3];
    static int phase;
    char name[16];
    snprintf(name, sizeof name, "late_%d", phase);
    struct pvarium_row late[] = {PVARIUM_CATEGORY("lib_queue", "lib", "Its queue."),
                                 PVARIUM_PVAR(PVARIUM_SIZE, name, &size, NULL, "D.")};
    tables[phase] = (struct pvarium_table)PVARIUM_TABLE("lib", late);
    publish(&tables[phase++]);

    OK(MPI_T_category_changed(&after));
    OK(MPI_T_pvar_get_num(&total));
    OK(MPI_T_category_get_pvars(category_index("lib_queue"), ARRAY_LENGTH(members), members));
    assert_true(after > before && total == variables + 1 &&
                pvar_index(name, CLASS(SIZE)) == variables);
    assert_true(members[0] == pvar_index("queue", CLASS(LEVEL)) && members[pvars] == variables);
}

TEST(a_refusal_names_the_row_and_publishes_nothing)
{
    const struct pvarium_row clash[] = {
        PVARIUM_PVAR(PVARIUM_SIZE, "innocent", &size, NULL, "D."),
        PVARIUM_PVAR(PVARIUM_COUNTER, "dims_calls", &events, NULL, "D.")};
    struct pvarium_table refused = PVARIUM_TABLE("rival", clash);
    char error[128];
    assert_int_equal(pvarium_publish(&refused, error, sizeof error), PVARIUM_INVALID);
    assert_string_equal(error, "row 1 (dims_calls) of rival: its name is taken by pvarium");
    REFUSED(MPI_T_pvar_get_index("innocent", CLASS(SIZE), &(int){0}), INVALID_NAME);
    refused.provider = "host";
    assert_int_equal(pvarium_publish(&refused, error, 10), PVARIUM_INVALID);
    assert_string_equal(error, "the table");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        WITH_MPIT(each_class_has_a_legal_type_and_its_flags),
        WITH_MPIT(present_values_are_the_librarys),
        WITH_MPIT(watermarks_belong_to_their_handles),
        WITH_MPIT(a_timer_measures_its_intervals),
        WITH_MPIT(a_callback_that_fails_gives_a_code),
        WITH_MPIT(categories_nest_and_grow_at_their_ends),
        WITH_MPIT(a_refusal_names_the_row_and_publishes_nothing),
    };
    return pvarium_publish(&table, NULL, 0) || RUN_IN_EVERY_PHASE(tests);
}
