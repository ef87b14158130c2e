/* The merge with an MPI library that has pvars, which shims/fake_pvars.c supplies. */
#include "mpit_test.h"

#include <limits.h>
#include <signal.h>
#include <sys/time.h>

TEST(indices_stay_put_when_the_mpi_grows)
{
    int before, after, late;
    OK(MPI_T_pvar_get_num(&before));
    int huge = pvar_index("fake_huge", MPI_T_PVAR_CLASS_LEVEL);
    REFUSED(MPI_T_pvar_get_index("fake_late", MPI_T_PVAR_CLASS_COUNTER, &late), INVALID_NAME);
    OK(MPI_Init(NULL, NULL));
    OK(MPI_Finalize());
    OK(MPI_T_pvar_get_num(&after));
    assert_int_equal(after, before + 1);
    assert_int_equal(pvar_index("fake_late", MPI_T_PVAR_CLASS_COUNTER), before);
    assert_int_equal(pvar_index("fake_huge", MPI_T_PVAR_CLASS_LEVEL), huge);
    assert_true(pvar_index("map_links", MPI_T_PVAR_CLASS_GENERIC) < huge);
}

TEST(only_a_twin_in_name_and_class_is_hidden)
{
    int count, named_so = 0;
    OK(MPI_T_pvar_get_num(&count));
    for (int index = 0; index < count; index++) {
        char name[64];
        OK(MPI_T_pvar_get_info(index, name, &(int){sizeof name}, NULL, NULL, NULL, NULL, NULL, NULL,
                               NULL, NULL, NULL, NULL));
        named_so += strcmp(name, "dims_calls") == 0;
    }
    assert_int_equal(named_so, 2);
    MPI_T_pvar_session session = new_session();
    assert_int_equal(count_in(session, new_pvar(session, "dims_calls", MPI_T_PVAR_CLASS_COUNTER)),
                     0);
    assert_int_equal(count_in(session, new_pvar(session, "dims_calls", MPI_T_PVAR_CLASS_SIZE)), 42);
}

TEST(every_operation_reaches_the_mpis_handle)
{
    MPI_T_pvar_session session = new_session();
    MPI_T_pvar_handle handle = new_pvar(session, "fake_switches", MPI_T_PVAR_CLASS_AGGREGATE);
    new_pvar(session, "fake_huge", MPI_T_PVAR_CLASS_LEVEL);
    OK(MPI_T_pvar_start(session, handle));
    OK(MPI_T_pvar_start(session, MPI_T_PVAR_ALL_HANDLES));
    OK(MPI_T_pvar_stop(session, MPI_T_PVAR_ALL_HANDLES));
    assert_int_equal(count_in(session, handle), 2);

    unsigned long long value = 9;
    OK(MPI_T_pvar_write(session, handle, &value));
    value = 0;
    OK(MPI_T_pvar_readreset(session, handle, &value));
    assert_true(value == 9 && count_in(session, handle) == 0);
    OK(MPI_T_pvar_write(session, handle, &value));
    OK(MPI_T_pvar_reset(session, MPI_T_PVAR_ALL_HANDLES));
    assert_int_equal(count_in(session, handle), 0);
}

TEST(a_later_library_takes_its_twins_name_and_not_its_index)
{
    static uint64_t level = 5;
    static const struct pvarium_row rows[] = {
        PVARIUM_PVAR(PVARIUM_LEVEL, "fake_nan", &level, NULL, "Ours.")};
    static const struct pvarium_table table = PVARIUM_TABLE("late", rows);
    int theirs = pvar_index("fake_nan", MPI_T_PVAR_CLASS_LEVEL);
    publish(&table);
    MPI_T_pvar_session session = new_session();
    assert_int_equal(count_in(session, new_pvar(session, "fake_nan", MPI_T_PVAR_CLASS_LEVEL)), 5);
    char name[64];
    OK(MPI_T_pvar_get_info(theirs, name, &(int){sizeof name}, NULL, NULL, NULL, NULL, NULL, NULL,
                           NULL, NULL, NULL, NULL));
    assert_string_equal(name, "fake_nan");
}

TEST(the_mpis_answers_are_made_standard)
{
    MPI_T_pvar_session session = new_session();
    MPI_T_pvar_handle broken = new_pvar(session, "fake_broken", MPI_T_PVAR_CLASS_LEVEL);
    REFUSED(MPI_T_pvar_read(session, broken, &(uint64_t){0}), INVALID);

    char description[8] = "#";
    int length = sizeof description;
    OK(MPI_T_pvar_get_info(pvar_index("fake_broken", MPI_T_PVAR_CLASS_LEVEL), NULL, NULL, NULL,
                           NULL, NULL, NULL, description, &length, NULL, NULL, NULL, NULL));
    assert_true(description[0] == '\0' && length == 1);

    int stamp;
    OK(MPI_T_category_changed(&stamp));
    assert_int_equal(stamp, INT_MAX);
}

static struct {
    MPI_T_pvar_session session;
    MPI_T_pvar_handle handle;
    volatile sig_atomic_t refused, other;
} sampled;

static void sample(int number)
{
    (void)number;
    int status = MPI_T_pvar_read(sampled.session, sampled.handle, &(uint64_t){0});
    sampled.refused += status == MPI_T_ERR_INVALID;
    sampled.other += status != MPI_T_ERR_INVALID && status != MPI_SUCCESS;
}

TEST(a_signal_inside_mpit_is_refused_the_mpi_and_does_not_hang)
{
    sampled.session = new_session();
    sampled.handle = new_pvar(sampled.session, "fake_huge", MPI_T_PVAR_CLASS_LEVEL);
    sigaction(SIGALRM, &(struct sigaction){.sa_handler = sample, .sa_flags = SA_RESTART}, NULL);
    setitimer(ITIMER_REAL, &(struct itimerval){{0, 200}, {0, 200}}, NULL);
    while (sampled.refused < 200)
        OK(MPI_T_pvar_get_num(&(int){0}));
    signal(SIGALRM, SIG_IGN);
    setitimer(ITIMER_REAL, &(struct itimerval){0}, NULL);
    assert_int_equal(sampled.other, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        WITH_MPIT(indices_stay_put_when_the_mpi_grows),
        WITH_MPIT(only_a_twin_in_name_and_class_is_hidden),
        WITH_MPIT(every_operation_reaches_the_mpis_handle),
        WITH_MPIT(a_later_library_takes_its_twins_name_and_not_its_index),
        WITH_MPIT(the_mpis_answers_are_made_standard),
        WITH_MPIT(a_signal_inside_mpit_is_refused_the_mpi_and_does_not_hang),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
