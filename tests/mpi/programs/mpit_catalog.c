/* Names, indices, strings, enums and categories. */
#include "mpit_test.h"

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
    int provided, count;
    REFUSED(MPI_T_pvar_get_num(&count), NOT_INITIALIZED);
    REFUSED(MPI_T_finalize(), NOT_INITIALIZED);
    OK(MPI_T_init_thread(MPI_THREAD_MULTIPLE, &provided));
    OK(PMPI_T_init_thread(MPI_THREAD_SINGLE, &provided));
    assert_int_equal(provided, MPI_THREAD_MULTIPLE);
    OK(MPI_T_finalize());
    OK(PMPI_T_pvar_get_num(&count));
    OK(PMPI_T_finalize());
    REFUSED(MPI_T_cvar_get_num(&count), NOT_INITIALIZED);
}

TEST(ours_come_first_and_then_all_of_the_hosts)
{
    int total, on_host;
    OK(MPI_T_cvar_get_num(&total));
    OK(HOSTS_OWN(PMPI_T_cvar_get_num)(&on_host));
    assert_true(on_host > 100 && total > on_host);
    for (int index = 0; index < total; index++) {
        char name[NAME_SIZE] = "", expected[NAME_SIZE] = "";
        int host_index = index - (total - on_host);
        int status = cvar_name(index, name, &(int){NAME_SIZE});
        if (host_index < 0)
            assert_memory_equal(name, "PVARIUM_", strlen("PVARIUM_"));
        else
            assert_int_equal(status, HOSTS_OWN(PMPI_T_cvar_get_info)(host_index, expected,
                                                                     &(int){NAME_SIZE}, NULL, NULL,
                                                                     NULL, NULL, NULL, NULL, NULL));
        if (host_index >= 0)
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
    REFUSED(MPI_T_enum_get_info(MPI_T_ENUM_NULL, &count, NULL, NULL), INVALID_HANDLE);
}

/* Ours stand before the host's in each category, so the lists are compared from their ends. */
static void compare_cvars_of_category(int host_category, const char *name, int on_host)
{
    static int merged[MOST_MEMBERS], hosts[MOST_MEMBERS];
    int count, total, total_on_host;
    OK(MPI_T_cvar_get_num(&total));
    OK(HOSTS_OWN(PMPI_T_cvar_get_num)(&total_on_host));
    OK(MPI_T_category_get_info(category_index(name), NULL, NULL, NULL, NULL, &count, NULL, NULL));
    assert_int_equal(count, on_host + (strcmp(name, "DIMS") == 0 ? 2 : 0));
    OK(MPI_T_category_get_cvars(category_index(name), count, merged));
    OK(HOSTS_OWN(PMPI_T_category_get_cvars)(host_category, on_host, hosts));
    for (int i = 0; i < on_host; i++)
        assert_int_equal(merged[count - on_host + i], hosts[i] + total - total_on_host);
}

TEST(host_categories_are_translated_and_joined)
{
    int host_categories, categories, compared = 0, joined = 0;
    OK(HOSTS_OWN(PMPI_T_category_get_num)(&host_categories));
    for (int i = 0; i < host_categories; i++) {
        char name[NAME_SIZE];
        int cvars, unused;
        if (HOSTS_OWN(PMPI_T_category_get_info)(i, name, &(int){NAME_SIZE}, NULL, NULL, &cvars,
                                                &unused, &unused) != MPI_SUCCESS)
            continue;
        compare_cvars_of_category(i, name, cvars);
        compared++;
        joined += strcmp(name, "DIMS") == 0;
    }
    OK(MPI_T_category_get_num(&categories));
    assert_true(compared > 5);
    assert_int_equal(categories, host_categories + 3 - joined);
}

TEST(a_short_member_list_is_not_overrun)
{
    int members[4] = {-1, -1, -1, -1}, before, after;
    OK(MPI_T_category_changed(&before));
    OK(MPI_T_category_get_pvars(category_index("DIMS"), 2, members));
    assert_true(members[1] >= 0 && members[2] == -1);
    OK(MPI_T_category_get_categories(category_index("pvarium"), 4, members));
    assert_true(members[0] == category_index("DIMS") && members[2] == -1);
    OK(MPI_T_category_changed(&after));
    assert_int_equal(before, after);
#if MPI_VERSION >= 4
    int categories, events;
    OK(MPI_T_category_get_num(&categories));
    OK(MPI_T_category_get_num_events(categories - 1, &events));
    OK(MPI_T_category_get_events(categories - 1, 0, members));
    OK(MPI_T_event_get_num(&events));
#endif
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(initialisation_is_counted),
        WITH_MPIT(ours_come_first_and_then_all_of_the_hosts),
        WITH_MPIT(the_dims_pvars_are_as_mpich_declares_them),
        WITH_MPIT(bad_names_indices_and_pointers_get_codes),
        WITH_MPIT(strings_follow_the_length_convention),
        WITH_MPIT(enums_name_their_values),
        WITH_MPIT(host_categories_are_translated_and_joined),
        WITH_MPIT(a_short_member_list_is_not_overrun),
    };
    return RUN_IN_EVERY_PHASE(tests);
}
