/* A library's cvars, as a tool sees them and as the environment sets them. */
#include "mpit_test.h"

#include <math.h>

static struct settings {
    int depth, mode, flag, scoped[7], early;
    int64_t bytes;
    bool verbose;
    double ratio;
    char path[8];
} now;

static const struct settings defaults = {
    .depth = 4, .mode = 10, .flag = 256, .ratio = 0.5, .path = "old"};

static struct pvarium_change last_change;
static int verdict, depth_at_change;

static int on_change(const struct pvarium_change *change)
{
    last_change = *change;
    depth_at_change = now.depth;
    /* No lock of MPI_T's is held. */
    MPI_T_cvar_get_num(&(int){0});
    return verdict;
}

static const struct pvarium_item mode_names[] = {{"slow", 10}, {"fast", -20}};
static const struct pvarium_enum modes = PVARIUM_ENUM("lib_modes", mode_names);

#define LOCAL PVARIUM_SCOPE_LOCAL
#define SCOPED(place, scope)                                                                       \
    PVARIUM_CVAR_BOOL(PVARIUM_SCOPE_##scope, "LIB_" #scope, &now.scoped[place], NULL, "D.")
static const struct pvarium_row rows[] = {
    PVARIUM_CVAR_INT(LOCAL, "LIB_DEPTH", &now.depth, -2, 64, on_change, "Depth."),
    PVARIUM_CVAR_INT(LOCAL, "LIB_BYTES", &now.bytes, 0, INT64_MAX - 1, NULL, "D."),
    PVARIUM_CVAR_BOOL(LOCAL, "LIB_VERBOSE", &now.verbose, NULL, "D."),
    PVARIUM_CVAR_BOOL(LOCAL, "LIB_FLAG", &now.flag, NULL, "D."),
    PVARIUM_CVAR_ENUM(LOCAL, "LIB_MODE", &now.mode, &modes, NULL, "D."),
    PVARIUM_CVAR_DOUBLE(LOCAL, "LIB_RATIO", &now.ratio, 0.125, 1, on_change, "Ratio."),
    PVARIUM_CVAR_STRING(LOCAL, "LIB_PATH", now.path, on_change, "D."),
    PVARIUM_CVAR_BOOL(PVARIUM_SCOPE_ALL_EQ | PVARIUM_BEFORE_INIT, "LIB_EARLY", &now.early, NULL,
                      "D."),
    SCOPED(0, CONSTANT),
    SCOPED(1, READONLY),
    SCOPED(2, LOCAL),
    SCOPED(3, GROUP),
    SCOPED(4, GROUP_EQ),
    SCOPED(5, ALL),
    SCOPED(6, ALL_EQ),
};
static const struct pvarium_table table = PVARIUM_TABLE("lib", rows);

static void publish_afresh(void)
{
    pvarium_withdraw(&table);
    now = defaults;
    verdict = PVARIUM_OK;
    publish(&table);
}

static void expect_declared(const char *name, MPI_Datatype type, int count, const char *description)
{
    MPI_Datatype shown;
    char text[128];
    int elements;
    OK(MPI_T_cvar_get_info(cvar_index(name), NULL, NULL, NULL, &shown, NULL, text,
                           &(int){sizeof text}, NULL, NULL));
    OK(MPI_T_cvar_handle_alloc(cvar_index(name), NULL, &(MPI_T_cvar_handle){0}, &elements));
    assert_true(shown == type && elements == count);
    assert_string_equal(text, description ? description : "D. [provider: lib]");
}

TEST(types_counts_and_ranges_are_declared)
{
    publish_afresh();
    expect_declared("LIB_DEPTH", MPI_INT, 1,
                    "Depth. It takes a whole number from -2 to 64. [provider: lib]");
    expect_declared("LIB_BYTES", MPI_INT64_T, 1,
                    "D. It takes a whole number from 0 to 9223372036854775806. [provider: lib]");
    expect_declared("LIB_RATIO", MPI_DOUBLE, 1,
                    "Ratio. It takes a number from 0.125 to 1. [provider: lib]");
    expect_declared("LIB_VERBOSE", MPI_INT, 1, NULL);
    expect_declared("LIB_PATH", MPI_CHAR, sizeof now.path, NULL);
}

TEST(only_legal_values_are_stored)
{
    publish_afresh();
    REFUSED(MPI_T_cvar_write(new_cvar("LIB_DEPTH"), &(int){65}), INVALID);
    REFUSED(MPI_T_cvar_write(new_cvar("LIB_DEPTH"), &(int){-3}), INVALID);
    REFUSED(MPI_T_cvar_write(new_cvar("LIB_BYTES"), &(int64_t){INT64_MAX}), INVALID);
    REFUSED(MPI_T_cvar_write(new_cvar("LIB_VERBOSE"), &(int){2}), INVALID);
    REFUSED(MPI_T_cvar_write(new_cvar("LIB_MODE"), &(int){1}), INVALID);
    REFUSED(MPI_T_cvar_write(new_cvar("LIB_RATIO"), &(double){NAN}), INVALID);
    REFUSED(MPI_T_cvar_write(new_cvar("LIB_PATH"), "12345678"), INVALID);
    assert_true(now.depth == 4 && now.bytes == 0 && !now.verbose && now.mode == 10 &&
                now.ratio == 0.5);

    OK(MPI_T_cvar_write(new_cvar("LIB_DEPTH"), &(int){-2}));
    OK(MPI_T_cvar_write(new_cvar("LIB_BYTES"), &(int64_t){INT64_MAX - 1}));
    OK(MPI_T_cvar_write(new_cvar("LIB_VERBOSE"), &(int){1}));
    OK(MPI_T_cvar_write(new_cvar("LIB_MODE"), &(int){-20}));
    OK(MPI_T_cvar_write(new_cvar("LIB_RATIO"), &(double){1}));
    OK(MPI_T_cvar_write(new_cvar("LIB_PATH"), "1234567"));
    assert_true(now.depth == -2 && now.bytes == INT64_MAX - 1 && now.verbose && now.mode == -20 &&
                now.ratio == 1);

    struct settings read = {0};
    OK(MPI_T_cvar_read(new_cvar("LIB_FLAG"), &read.flag));
    OK(MPI_T_cvar_read(new_cvar("LIB_BYTES"), &read.bytes));
    OK(MPI_T_cvar_read(new_cvar("LIB_RATIO"), &read.ratio));
    OK(MPI_T_cvar_read(new_cvar("LIB_PATH"), read.path));
    assert_true(read.flag == 1 && read.bytes == now.bytes && read.ratio == 1 &&
                strcmp(read.path, "1234567") == 0);
}

TEST(the_callback_comes_first_and_may_refuse)
{
    publish_afresh();
    MPI_T_cvar_handle depth = new_cvar("LIB_DEPTH");
    OK(MPI_T_cvar_write(depth, &(int){9}));
    assert_true(last_change.integer == 9 && depth_at_change == 4 &&
                strcmp(last_change.name, "LIB_DEPTH") == 0);
    verdict = PVARIUM_NOT_NOW;
    REFUSED(MPI_T_cvar_write(depth, &(int){1}), CVAR_SET_NOT_NOW);
    verdict = PVARIUM_NEVER;
    REFUSED(MPI_T_cvar_write(new_cvar("LIB_RATIO"), &(double){0.75}), CVAR_SET_NEVER);
    assert_true(last_change.real == 0.75);
    verdict = -1;
    REFUSED(MPI_T_cvar_write(new_cvar("LIB_PATH"), "new"), INVALID);
    assert_string_equal(last_change.string, "new");
    assert_true(now.depth == 9 && now.ratio == 0.5 && strcmp(now.path, "old") == 0);
}

TEST(scopes_are_shown_and_kept)
{
    const int scopes[] = {MPI_T_SCOPE_CONSTANT, MPI_T_SCOPE_READONLY, MPI_T_SCOPE_LOCAL,
                          MPI_T_SCOPE_GROUP,    MPI_T_SCOPE_GROUP_EQ, MPI_T_SCOPE_ALL,
                          MPI_T_SCOPE_ALL_EQ};
    publish_afresh();
    for (int i = 0, scope; i < ARRAY_LENGTH(scopes); i++) {
        const char *name = rows[ARRAY_LENGTH(rows) - ARRAY_LENGTH(scopes) + i].name;
        OK(MPI_T_cvar_get_info(cvar_index(name), NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL,
                               &scope));
        assert_int_equal(scope, scopes[i]);
        assert_int_equal(MPI_T_cvar_write(new_cvar(name), &(int){1}),
                         i < 2 ? MPI_T_ERR_CVAR_SET_NEVER : MPI_SUCCESS);
        assert_int_equal(now.scoped[i], i >= 2);
    }
    int initialized;
    MPI_Initialized(&initialized);
    assert_int_equal(MPI_T_cvar_write(new_cvar("LIB_EARLY"), &(int){1}),
                     initialized ? MPI_T_ERR_CVAR_SET_NEVER : MPI_SUCCESS);
}

TEST(the_environment_sets_defaults_as_users_type_them)
{
    static const char *const typed[][2] = {{"LIB_DEPTH", " +010\r"}, {"LIB_BYTES", "5000000000"},
                                           {"LIB_VERBOSE", "On"},    {"LIB_MODE", "FAST "},
                                           {"LIB_RATIO", "2.5e-1"},  {"LIB_PATH", "/a b"},
                                           {"LIB_EARLY", "yes"},     {"LIB_READONLY", "1"},
                                           {"LIB_CONSTANT", "1"},    {"LIB_FLAG", " "}};
    for (int i = 0; i < ARRAY_LENGTH(typed); i++)
        setenv(typed[i][0], typed[i][1], 1);
    publish_afresh();
    for (int i = 0; i < ARRAY_LENGTH(typed); i++)
        unsetenv(typed[i][0]);
    assert_true(now.depth == 10 && now.bytes == 5000000000 && now.verbose && now.mode == -20 &&
                now.ratio == 0.25);
    assert_true(now.early && now.scoped[1] && !now.scoped[0] && now.flag == 256 &&
                strcmp(now.path, "/a b") == 0);
    assert_string_equal(last_change.name, "LIB_PATH");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        WITH_MPIT(types_counts_and_ranges_are_declared),
        WITH_MPIT(only_legal_values_are_stored),
        WITH_MPIT(the_callback_comes_first_and_may_refuse),
        WITH_MPIT(scopes_are_shown_and_kept),
        WITH_MPIT(the_environment_sets_defaults_as_users_type_them),
    };
    return RUN_IN_EVERY_PHASE(tests);
}
