/* Names, indices, strings, enums and categories. */
#include "mpit_test.h"

#include <stdio.h>

enum {
    NAME_SIZE = 256,
    MOST_MEMBERS = 4096
};

static int cvar_name(int index, char *name, int *length)
{
    return MPI_T_cvar_get_info(index, name, length, NULL, NULL, NULL, NULL, NULL, NULL, NULL);
}

static int pvar_name(int index, char *name)
{
    return MPI_T_pvar_get_info(index, name, &(int){NAME_SIZE}, NULL, NULL, NULL, NULL, NULL, NULL,
                               NULL, NULL, NULL, NULL);
}

TEST(initialisation_is_counted)
{
    int provided, count, while_closed = can_mpit_close() ? MPI_T_ERR_NOT_INITIALIZED : MPI_SUCCESS;
    assert_int_equal(MPI_T_pvar_get_num(&count), while_closed);
    assert_int_equal(MPI_T_finalize(), while_closed);
    OK(MPI_T_init_thread(MPI_THREAD_MULTIPLE, &provided));
    OK(PMPI_T_init_thread(MPI_THREAD_SINGLE, &provided));
    assert_int_equal(provided, MPI_THREAD_MULTIPLE);
    OK(MPI_T_finalize());
    OK(PMPI_T_pvar_get_num(&count));
    OK(PMPI_T_finalize());
    assert_int_equal(MPI_T_cvar_get_num(&count), while_closed);
}

TEST(ours_come_first_and_then_all_of_the_mpis)
{
    int total, on_host;
    OK(MPI_T_cvar_get_num(&total));
    OK(PMPI_OWN(PMPI_T_cvar_get_num)(&on_host));
    assert_true(on_host > 100 && total > on_host);
    for (int index = 0; index < total; index++) {
        char name[NAME_SIZE] = "", expected[NAME_SIZE] = "";
        int pmpi_index = index - (total - on_host);
        int status = cvar_name(index, name, &(int){NAME_SIZE});
        if (pmpi_index < 0)
            assert_memory_equal(name, "PVARIUM_", strlen("PVARIUM_"));
        else if (PMPI_OWN(PMPI_T_cvar_get_info)(pmpi_index, expected, &(int){NAME_SIZE}, NULL, NULL,
                                                NULL, NULL, NULL, NULL, NULL) == MPI_SUCCESS)
            assert_string_equal(name, expected);
        if (status == MPI_SUCCESS)
            assert_int_equal(cvar_index(name), index);
    }
}

TEST(the_dims_pvars_are_as_mpich_declares_them)
{
    static const char *const names[] = {
        "dims_fact", "dims_getdivs",     "dims_sort",    "dims_basefact", "dims_bal",
        "dims_div",  "dims_optbalcalls", "dims_npruned", "dims_ndivmade", "dims_calls"};
    int members[MOST_MEMBERS], member_count;
    OK(MPI_T_category_get_info(category_index("DIMS"), NULL, NULL, NULL, NULL, NULL, &member_count,
                               NULL));
    assert_int_equal(member_count, 10);
    OK(MPI_T_category_get_pvars(category_index("DIMS"), member_count, members));
    for (int i = 0; i < member_count; i++) {
        bool is_timer = i < 6;
        int bind, readonly, continuous, atomic;
        MPI_Datatype type;
        MPI_T_enum enumtype;
        assert_int_equal(members[i], pvar_index(names[i], is_timer ? MPI_T_PVAR_CLASS_TIMER
                                                                   : MPI_T_PVAR_CLASS_COUNTER));
        OK(MPI_T_pvar_get_info(members[i], NULL, NULL, NULL, NULL, &type, &enumtype, NULL, NULL,
                               &bind, &readonly, &continuous, &atomic));
        assert_true(type == (is_timer ? MPI_DOUBLE : MPI_UNSIGNED_LONG_LONG));
        assert_true(enumtype == MPI_T_ENUM_NULL && bind == MPI_T_BIND_NO_OBJECT);
        assert_true(readonly && !atomic && continuous == !is_timer);
    }
}

TEST(bad_names_indices_and_pointers_get_codes)
{
    int index, count;
    char name[NAME_SIZE];
    REFUSED(MPI_T_pvar_get_index("dims_calls", MPI_T_PVAR_CLASS_TIMER, &index), INVALID_NAME);
    REFUSED(MPI_T_pvar_get_index("dims_calls", -7, &index), INVALID_NAME);
    REFUSED(MPI_T_cvar_get_index("no such", &index), INVALID_NAME);
    REFUSED(MPI_T_category_get_index("no such", &index), INVALID_NAME);
    REFUSED(MPI_T_cvar_get_index(NULL, &index), INVALID);
    REFUSED(MPI_T_cvar_get_num(NULL), INVALID);
    OK(MPI_T_cvar_get_num(&count));
    REFUSED(cvar_name(count, NULL, NULL), INVALID_INDEX);
    REFUSED(cvar_name(-1, NULL, NULL), INVALID_INDEX);
    OK(MPI_T_pvar_get_num(&count));
    REFUSED(pvar_name(count, name), INVALID_INDEX);
    OK(MPI_T_category_get_num(&count));
    REFUSED(MPI_T_category_get_cvars(count, 1, &index), INVALID_INDEX);
}

TEST(strings_follow_the_length_convention)
{
    int index = cvar_index("PVARIUM_MAP"), length = 0;
    char name[16] = "###############";
    OK(cvar_name(index, name, &length));
    assert_true(length == sizeof "PVARIUM_MAP" && name[0] == '#');
    length = 3;
    OK(cvar_name(index, NULL, &length));
    assert_int_equal(length, sizeof "PVARIUM_MAP");
    OK(cvar_name(index, name, NULL));
    assert_int_equal(name[0], '#');
    length = 4;
    OK(cvar_name(index, name, &length));
    assert_memory_equal(name, "PVA\0#", 5);
    assert_int_equal(length, 4);
    length = sizeof name;
    OK(cvar_name(index, name, &length));
    assert_int_equal(length, sizeof "PVARIUM_MAP");
}

TEST(enums_name_their_values)
{
    MPI_T_enum enumtype;
    MPI_Datatype type;
    int count, value;
    char name[NAME_SIZE];
    OK(MPI_T_cvar_get_info(cvar_index("PVARIUM_DIMS_VERBOSE"), NULL, NULL, NULL, &type, &enumtype,
                           NULL, NULL, NULL, NULL));
    OK(MPI_T_enum_get_info(enumtype, &count, NULL, NULL));
    OK(MPI_T_enum_get_item(enumtype, 1, &value, name, &(int){NAME_SIZE}));
    assert_true(type == MPI_INT && count == 2 && value == 1);
    assert_string_equal(name, "true");
    REFUSED(MPI_T_enum_get_item(enumtype, 2, &value, NULL, NULL), INVALID_INDEX);
    REFUSED(MPI_T_enum_get_info((MPI_T_enum)name, &count, NULL, NULL), INVALID_HANDLE);
    REFUSED(MPI_T_enum_get_info(MPI_T_ENUM_NULL, &count, NULL, NULL), INVALID_HANDLE);
}

/* Ours stand before the MPI library's. Open MPI forgets members, which we go on listing. */
static void compare_cvars_of_category(int pmpi_category, const char *name, int on_host)
{
    static int merged[MOST_MEMBERS], hosts[MOST_MEMBERS];
    int count, total, total_on_host;
    OK(MPI_T_cvar_get_num(&total));
    OK(PMPI_OWN(PMPI_T_cvar_get_num)(&total_on_host));
    OK(MPI_T_category_get_info(category_index(name), NULL, NULL, NULL, NULL, &count, NULL, NULL));
    OK(MPI_T_category_get_cvars(category_index(name), count, merged));
    OK(PMPI_OWN(PMPI_T_category_get_cvars)(pmpi_category, on_host, hosts));
    int place = strcmp(name, "DIMS") == 0 ? 2 : 0;
    for (int i = 0; i < on_host; i++) {
        int index = hosts[i] + total - total_on_host;
        if (cvar_name(index, NULL, NULL) != MPI_SUCCESS)
            continue;
        while (place < count && merged[place] != index)
            place++;
        assert_true(place < count);
    }
}

TEST(host_categories_are_translated_and_joined)
{
    int pmpi_categories, categories, compared = 0, joined = 0;
    OK(PMPI_OWN(PMPI_T_category_get_num)(&pmpi_categories));
    for (int i = 0; i < pmpi_categories; i++) {
        char name[NAME_SIZE];
        int cvars, unused;
        if (PMPI_OWN(PMPI_T_category_get_info)(i, name, &(int){NAME_SIZE}, NULL, NULL, &cvars,
                                               &unused, &unused) != MPI_SUCCESS)
            continue;
        compare_cvars_of_category(i, name, cvars);
        compared++;
        joined += strcmp(name, "DIMS") == 0;
    }
    OK(MPI_T_category_get_num(&categories));
    assert_true(compared > 5);
    assert_int_equal(categories, pmpi_categories + 21 - joined);
}

TEST(a_short_member_list_is_not_overrun)
{
    int members[8] = {-1, -1, -1, -1, -1, -1, -1, -1}, before, after;
    OK(MPI_T_category_changed(&before));
    OK(MPI_T_category_get_pvars(category_index("DIMS"), 2, members));
    assert_true(members[1] >= 0 && members[2] == -1);
    OK(MPI_T_category_get_categories(category_index("pvarium"), 7, members));
    assert_true(members[0] >= 0 && members[6] >= 0 && members[7] == -1);
    OK(MPI_T_category_changed(&after));
    assert_int_equal(before, after);
}

enum {
    MOST_INDICES = 4096
};

/* Whatever an index has once answered, it answers in every later phase. */
static void expect_lasting(char *history[MOST_INDICES], int index, int status, const char *answer)
{
    assert_in_range(index, 0, MOST_INDICES - 1);
    if (history[index])
        assert_true(status == MPI_SUCCESS && strcmp(history[index], answer) == 0);
    else if (status == MPI_SUCCESS)
        history[index] = strdup(answer);
    else
        REFUSED(status, INVALID_INDEX);
}

static void expect_sound(const char *name, int verbosity, MPI_Datatype type, MPI_T_enum enumtype)
{
    assert_true(name[0] != '\0');
    assert_in_range(verbosity, MPI_T_VERBOSITY_USER_BASIC, MPI_T_VERBOSITY_MPIDEV_ALL);
    int items = 0;
    if (enumtype != MPI_T_ENUM_NULL) {
        OK(MPI_T_enum_get_info(enumtype, &items, NULL, NULL));
        OK(MPI_T_enum_get_item(enumtype, items - 1, NULL, NULL, NULL));
    }
    if (strncmp(name, "PVARIUM_", strlen("PVARIUM_")) == 0)
        assert_true(type == MPI_INT || ((type == MPI_CHAR || type == MPI_INT64_T) && items == 0));
}

TEST(variables_are_unique_and_never_change_or_vanish)
{
    static char *cvars[MOST_INDICES], *pvars[MOST_INDICES];
    static char name[NAME_SIZE], description[1 << 14], answer[1 << 15];
    int count, verbosity, bind, kind, flags[3];
    MPI_Datatype type;
    MPI_T_enum enumtype;
    OK(MPI_T_cvar_get_num(&count));
    for (int i = 0; i < count; i++) {
        int length = sizeof description;
        int status = MPI_T_cvar_get_info(i, name, &(int){NAME_SIZE}, &verbosity, &type, &enumtype,
                                         description, &length, &bind, &kind);
        if (status == MPI_SUCCESS) {
            snprintf(answer, sizeof answer, "%s %s %d %p %d %d", name, description, verbosity,
                     (void *)enumtype, bind, kind);
            expect_sound(name, verbosity, type, enumtype);
            assert_true(cvar_index(name) == i && length == (int)strlen(description) + 1);
        }
        expect_lasting(cvars, i, status, answer);
    }
    OK(MPI_T_pvar_get_num(&count));
    for (int i = 0; i < count; i++) {
        int status =
            MPI_T_pvar_get_info(i, name, &(int){NAME_SIZE}, &verbosity, &kind, &type, &enumtype,
                                NULL, NULL, &bind, &flags[0], &flags[1], &flags[2]);
        if (status == MPI_SUCCESS) {
            snprintf(answer, sizeof answer, "%s %d %d %d %d %d", name, kind, bind, flags[0],
                     flags[1], flags[2]);
            expect_sound(name, verbosity, type, enumtype);
            assert_int_equal(pvar_index(name, kind), i);
        }
        expect_lasting(pvars, i, status, answer);
    }
}

static void expect_no_cycle(int category, int depth)
{
    int children[256], count;
    assert_true(depth < 16);
    OK(MPI_T_category_get_info(category, NULL, NULL, NULL, NULL, NULL, NULL, &count));
    OK(MPI_T_category_get_categories(category, ARRAY_LENGTH(children), children));
    for (int i = 0; i < count && i < ARRAY_LENGTH(children); i++)
        expect_no_cycle(children[i], depth + 1);
}

TEST(members_work_and_never_leave_or_move)
{
    static struct {
        int count, *members;
    } known[MOST_INDICES];
    static int last_stamp, members[MOST_MEMBERS];
    int categories, stamp, cvars, pvars;
    char name[NAME_SIZE];
    OK(MPI_T_category_changed(&stamp));
    OK(MPI_T_category_get_num(&categories));
    for (int i = 0; i < categories; i++) {
        if (MPI_T_category_get_info(i, name, &(int){NAME_SIZE}, NULL, NULL, &cvars, &pvars, NULL) !=
            MPI_SUCCESS)
            continue;
        assert_int_equal(category_index(name), i);
        expect_no_cycle(i, 0);
        OK(MPI_T_category_get_pvars(i, pvars, members));
        while (pvars-- > 0)
            OK(pvar_name(members[pvars], name));
        OK(MPI_T_category_get_cvars(i, cvars, members));
        for (int n = 0; n < cvars; n++)
            OK(cvar_name(members[n], NULL, NULL));
        assert_true(cvars == known[i].count || (cvars > known[i].count && stamp > last_stamp));
        assert_memory_equal(members, known[i].members, known[i].count * sizeof *members);
        free(known[i].members);
        known[i].members =
            memcpy(calloc(cvars + 1, sizeof *members), members, cvars * sizeof *members);
        known[i].count = cvars;
    }
    assert_true(stamp >= last_stamp);
    last_stamp = stamp;
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(initialisation_is_counted),
        WITH_MPIT(ours_come_first_and_then_all_of_the_mpis),
        WITH_MPIT(the_dims_pvars_are_as_mpich_declares_them),
        WITH_MPIT(bad_names_indices_and_pointers_get_codes),
        WITH_MPIT(strings_follow_the_length_convention),
        WITH_MPIT(enums_name_their_values),
        WITH_MPIT(host_categories_are_translated_and_joined),
        WITH_MPIT(a_short_member_list_is_not_overrun),
        WITH_MPIT(variables_are_unique_and_never_change_or_vanish),
        WITH_MPIT(members_work_and_never_leave_or_move),
    };
    return RUN_IN_EVERY_PHASE(tests);
}
