/* MPI 4's events and sources, on a library's events and the built-in ones. Needs
 * PVARIUM_DIMS_ENGINE=own, whose grids work without MPI_Init. */
#include "common/clock.h"
#include "mpit_test.h"

#if MPI_VERSION >= 4
#include <math.h>
#include <stdio.h>

struct sample {
    int serial;
    double weight;
    uint64_t bytes;
    int tail; /* padding follows */
};

static struct pvarium_event sampled;
static const struct pvarium_field fields[] = {
    PVARIUM_FIELD(struct sample, serial), PVARIUM_FIELD(struct sample, weight),
    PVARIUM_FIELD(struct sample, bytes), PVARIUM_FIELD(struct sample, tail)};
static const struct pvarium_row rows[] = {PVARIUM_CATEGORY("samples", NULL, "Samples."),
                                          PVARIUM_EVENT("sampled", &sampled, fields, "A sample.")};
static const struct pvarium_table table = PVARIUM_TABLE("lib", rows);

static const MPI_T_cb_safety levels[] = {MPI_T_CB_REQUIRE_NONE, MPI_T_CB_REQUIRE_MPI_RESTRICTED,
                                         MPI_T_CB_REQUIRE_THREAD_SAFE,
                                         MPI_T_CB_REQUIRE_ASYNC_SIGNAL_SAFE};

/* What the callbacks saw, in order: "a1" is the callback with user_data "a", told level 1. */
static char story[256];
static MPI_T_event_registration current;
static union {
    char bytes[64];
    int numbers[16];
    struct sample sample;
} record;

static void note(const char *what, long long count, const char *user_data, MPI_T_cb_safety safety)
{
    char *end = story + strlen(story);
    if (count > 0)
        end += sprintf(end, "%lld ", count);
    sprintf(end, "%s%s%d ", what, user_data, (int)(safety - MPI_T_CB_REQUIRE_NONE));
}

static void expect_story(const char *expected)
{
    assert_string_equal(story, expected);
    story[0] = '\0';
}

static void on_event(MPI_T_event_instance instance, MPI_T_event_registration registration,
                     MPI_T_cb_safety safety, void *user_data)
{
    assert_true(registration == current);
    memset(&record, '#', sizeof record);
    OK(MPI_T_event_copy(instance, &record));
    note("", 0, user_data, safety);
}

static void on_dropped(MPI_Count count, MPI_T_event_registration registration, int source,
                       MPI_T_cb_safety safety, void *user_data)
{
    assert_true(registration == current && source == 0);
    note("dropped-", count, user_data, safety);
}

static void on_free(MPI_T_event_registration registration, MPI_T_cb_safety safety, void *user_data)
{
    assert_true(registration == current);
    note("freed-", 0, user_data, safety);
}

static int event_index(const char *name)
{
    int index;
    OK(MPI_T_event_get_index(name, &index));
    return index;
}

static void listen_to(const char *name)
{
    story[0] = '\0';
    OK(MPI_T_event_handle_alloc(event_index(name), NULL, MPI_INFO_NULL, &current));
}

static void set_callback(int level, const char *user_data, MPI_T_event_cb_function *callback)
{
    OK(MPI_T_event_register_callback(current, levels[level], MPI_INFO_NULL, (void *)user_data,
                                     callback));
}

static void raise_at(int level)
{
    pvarium_raise(&sampled, &(struct sample){7, 0.5, 1ULL << 40, 9}, level);
}

TEST(an_event_describes_its_elements)
{
    MPI_Datatype types[4] = {0};
    MPI_Aint displacements[4] = {-1, -1, -1, -1};
    MPI_T_enum names;
    int count = 3, bind, index = event_index("sampled");
    char text[64];
    OK(MPI_T_event_get_info(index, NULL, NULL, NULL, types, displacements, NULL, NULL, NULL, NULL,
                            NULL, NULL));
    assert_int_equal(displacements[0], -1);
    OK(MPI_T_event_get_info(index, NULL, NULL, NULL, types, displacements, &count, &names, NULL,
                            text, &(int){sizeof text}, &bind));
    assert_true(count == 4 && bind == MPI_T_BIND_NO_OBJECT);
    assert_true(types[0] == MPI_INT && types[1] == MPI_DOUBLE &&
                types[2] == MPI_UNSIGNED_LONG_LONG);
    assert_true(displacements[0] == 0 && displacements[2] == offsetof(struct sample, bytes) &&
                displacements[3] == -1);
    assert_string_equal(text, "A sample. [provider: lib]");
    OK(MPI_T_enum_get_item(names, 1, &count, text, &(int){sizeof text}));
    assert_true(count == 1 && strcmp(text, "weight") == 0);

    OK(MPI_T_category_get_num_events(category_index("samples"), &count));
    OK(MPI_T_category_get_events(category_index("samples"), 1, &bind));
    assert_true(count == 1 && bind == index);
    OK(MPI_T_event_get_num(&count));
    REFUSED(MPI_T_event_get_info(count, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL,
                                 NULL),
            INVALID_INDEX);
    REFUSED(MPI_T_event_handle_alloc(count, NULL, MPI_INFO_NULL, &current), INVALID_INDEX);
    REFUSED(MPI_T_event_get_index("no such", &index), INVALID_NAME);
}

TEST(each_info_is_new_and_hints_are_ignored)
{
    MPI_Info infos[4], hints;
    listen_to("sampled");
    OK(MPI_Info_create(&hints));
    OK(MPI_Info_set(hints, "key", "value"));
    OK(MPI_T_event_handle_set_info(current, hints));
    OK(MPI_T_event_callback_set_info(current, MPI_T_CB_REQUIRE_NONE, hints));
    OK(MPI_T_event_handle_get_info(current, &infos[0]));
    OK(MPI_T_event_callback_get_info(current, MPI_T_CB_REQUIRE_NONE, &infos[1]));
    OK(MPI_T_event_get_info(0, NULL, NULL, NULL, NULL, NULL, NULL, NULL, &infos[2], NULL, NULL,
                            NULL));
    OK(MPI_T_source_get_info(0, NULL, NULL, NULL, NULL, NULL, NULL, NULL, &infos[3]));
    for (int i = 0, keys; i < ARRAY_LENGTH(infos); i++) {
        OK(MPI_Info_get_nkeys(infos[i], &keys));
        assert_int_equal(keys, 0);
        OK(MPI_Info_free(&infos[i]));
    }
    OK(MPI_Info_free(&hints));
}

static void inspect(MPI_T_event_instance instance, MPI_T_event_registration registration,
                    MPI_T_cb_safety safety, void *timestamp)
{
    (void)registration, (void)safety;
    double weight[2] = {0, -1};
    int source;
    OK(MPI_T_event_read(instance, 1, weight));
    REFUSED(MPI_T_event_read(instance, 4, weight), INVALID_INDEX);
    REFUSED(MPI_T_event_read(NULL, 0, weight), INVALID_HANDLE);
    OK(MPI_T_event_get_source(instance, &source));
    assert_true(weight[0] == 0.5 && weight[1] == -1 && source == 0);
    MPI_Count on_entry;
    OK(MPI_T_source_get_timestamp(0, &on_entry));
    OK(MPI_T_event_get_timestamp(instance, timestamp));
    assert_true(*(MPI_Count *)timestamp <= on_entry);
}

TEST(a_callback_reads_its_instance)
{
    MPI_Count timestamp = 0, rate, most;
    MPI_T_source_order order;
    listen_to("sampled");
    set_callback(0, (const char *)&timestamp, inspect);
    set_callback(1, "a", on_event);
    MPI_Count before = (MPI_Count)clock_nanoseconds();
    raise_at(0);
    assert_in_range(timestamp, before, clock_nanoseconds());
    raise_at(1);
    assert_true(record.sample.serial == 7 && record.sample.bytes == 1ULL << 40 &&
                record.sample.tail == 9);
    assert_int_equal(record.bytes[offsetof(struct sample, tail) + sizeof(int)], '#');

    OK(MPI_T_source_get_info(0, NULL, NULL, NULL, NULL, &order, &rate, &most, NULL));
    assert_true(order == MPI_T_SOURCE_UNORDERED && rate == 1000000000 && most > timestamp);
    REFUSED(MPI_T_source_get_info(1, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
            INVALID_INDEX);
    REFUSED(MPI_T_source_get_timestamp(-1, &timestamp), INVALID_INDEX);
}

TEST(the_lowest_sufficient_callback_is_called)
{
    assert_false(pvarium_is_heard(&sampled));
    listen_to("sampled");
    set_callback(0, "a", on_event);
    set_callback(2, "b", on_event);
    for (int level = 0; level < 4; level++)
        raise_at(level);
    expect_story("a0 b1 b2 ");
    set_callback(2, "c", on_event);
    set_callback(0, "", NULL);
    raise_at(0);
    expect_story("c0 ");
    REFUSED(MPI_T_event_register_callback(current, 99, MPI_INFO_NULL, NULL, on_event), INVALID);
}

TEST(losses_are_told_before_the_next_event_and_at_the_end)
{
    listen_to("sampled");
    set_callback(1, "a", on_event);
    raise_at(3);
    OK(MPI_T_event_set_dropped_handler(current, on_dropped));
    raise_at(2);
    raise_at(3);
    expect_story("");
    raise_at(1);
    raise_at(0);
    expect_story("2 dropped-a1 a1 a0 ");

    raise_at(3);
    OK(MPI_T_event_set_dropped_handler(current, NULL));
    raise_at(3);
    OK(MPI_T_event_set_dropped_handler(current, on_dropped));
    raise_at(3);
    OK(MPI_T_event_handle_free(current, "z", on_free));
    expect_story("1 dropped-a0 freed-z0 ");
    REFUSED(MPI_T_event_handle_free(current, "z", on_free), INVALID_HANDLE);
    REFUSED(MPI_T_event_set_dropped_handler(current, NULL), INVALID_HANDLE);
}

static void free_from_inside(MPI_T_event_instance instance, MPI_T_event_registration registration,
                             MPI_T_cb_safety safety, void *user_data)
{
    OK(MPI_T_event_handle_free(registration, "z", on_free));
    raise_at(0);
    on_event(instance, registration, safety, user_data);
}

TEST(the_free_callback_comes_after_the_last_event)
{
    listen_to("sampled");
    set_callback(1, "a", free_from_inside);
    raise_at(1);
    raise_at(1);
    expect_story("a1 freed-z1 ");
}

TEST(withdrawal_ends_registrations)
{
    listen_to("sampled");
    set_callback(3, "a", on_event);
    pvarium_withdraw(&table);
    raise_at(0);
    REFUSED(MPI_T_event_handle_alloc(event_index("sampled"), NULL, MPI_INFO_NULL,
                                     &(MPI_T_event_registration){0}),
            INVALID_INDEX);
    publish(&table);
    REFUSED(MPI_T_event_set_dropped_handler(current, NULL), INVALID_HANDLE);
    MPI_T_event_registration old = current;
    listen_to("sampled");
    set_callback(3, "b", on_event);
    raise_at(0);
    OK(MPI_T_event_handle_free(old, NULL, NULL));
    raise_at(1);
    expect_story("b0 b1 ");
}

TEST(a_chosen_grid_is_an_event)
{
    listen_to("dims_grid_chosen");
    set_callback(3, "a", on_event);
    OK(MPI_Dims_create(360, 3, (int[3]){0, 4, 0}));
    expect_story("a2 ");
    assert_memory_equal(record.numbers, ((int[]){360, 3, 0, 10, 4, 9, 0, 0, 0, 0, 0}),
                        11 * sizeof(int));
    OK(MPI_Dims_create(1024, 10, (int[10]){0}));
    assert_true(record.numbers[10] == 2 && record.bytes[11 * sizeof(int)] == '#');
}

TEST(a_changed_cvar_is_an_event)
{
    OK(close_mpit(NULL));
    OK(MPI_T_init_thread(MPI_THREAD_SINGLE, &(int){0}));
    listen_to("cvar_changed");
    set_callback(0, "a", on_event);
    REFUSED(MPI_T_cvar_write(new_cvar("PVARIUM_QUIET"), &(int){5}), INVALID);
    OK(MPI_T_cvar_write(new_cvar("PVARIUM_QUIET"), &(int){1}));
    assert_true(record.sample.serial == cvar_index("PVARIUM_QUIET") && record.sample.weight == 1);
    OK(MPI_T_cvar_write(new_cvar("MPIR_CVAR_NAMESERV_FILE_PUBDIR"), "text"));
    assert_true(record.sample.serial == cvar_index("MPIR_CVAR_NAMESERV_FILE_PUBDIR") &&
                isnan(record.sample.weight));
    expect_story("a0 a0 ");
    OK(MPI_T_cvar_write(new_cvar("MPIR_CVAR_DIMS_VERBOSE"), &(int){0}));
    assert_true(record.sample.serial == cvar_index("PVARIUM_DIMS_VERBOSE"));
    expect_story("a0 a0 ");
}
#endif

int main(void)
{
#if MPI_VERSION >= 4
    const struct CMUnitTest tests[] = {
        WITH_MPIT(an_event_describes_its_elements),
        WITH_MPIT(each_info_is_new_and_hints_are_ignored),
        WITH_MPIT(a_callback_reads_its_instance),
        WITH_MPIT(the_lowest_sufficient_callback_is_called),
        WITH_MPIT(losses_are_told_before_the_next_event_and_at_the_end),
        WITH_MPIT(the_free_callback_comes_after_the_last_event),
        WITH_MPIT(withdrawal_ends_registrations),
        WITH_MPIT(a_chosen_grid_is_an_event),
        WITH_MPIT(a_changed_cvar_is_an_event),
    };
    return pvarium_publish(&table, NULL, 0) || RUN_IN_EVERY_PHASE(tests);
#else
    return 1;
#endif
}
