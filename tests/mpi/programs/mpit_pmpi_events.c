/* The merge with an MPI library that has events, which shims/fake_events.c supplies. */
#include "mpit_test.h"

#if MPI_VERSION >= 4
static struct seen {
    MPI_T_event_registration registration;
    int events, dropped, freed;
} seen;

static void on_event(MPI_T_event_instance instance, MPI_T_event_registration registration,
                     MPI_T_cb_safety safety, void *user_data)
{
    int read = 0, copied = 0, source;
    MPI_Count timestamp;
    assert_true(registration == seen.registration && user_data == &seen &&
                safety == MPI_T_CB_REQUIRE_MPI_RESTRICTED);
    OK(MPI_T_event_read(instance, 0, &read));
    OK(MPI_T_event_copy(instance, &copied));
    OK(MPI_T_event_get_source(instance, &source));
    OK(MPI_T_event_get_timestamp(instance, &timestamp));
    assert_true(read == 77 && copied == 77 && source == 1 && timestamp == 123);
    /* The MPI library raised this inside an MPI_T call, which must not block another. */
    OK(MPI_T_event_get_num(&(int){0}));
    seen.events++;
}

static void on_dropped(MPI_Count count, MPI_T_event_registration registration, int source,
                       MPI_T_cb_safety safety, void *user_data)
{
    (void)safety;
    assert_true(registration == seen.registration && source == 1 && user_data == &seen);
    seen.dropped += (int)count;
}

static void on_free(MPI_T_event_registration registration, MPI_T_cb_safety safety, void *count)
{
    (void)safety;
    *(int *)count += registration == seen.registration;
}

static int fake_index(void)
{
    int index;
    OK(MPI_T_event_get_index("fake_event", &index));
    return index;
}

TEST(the_mpis_event_and_source_follow_ours)
{
    int count, elements = 1, member = -1;
    MPI_Datatype type;
    OK(MPI_T_event_get_num(&count));
    assert_true(count > 1 && fake_index() == count - 1);
    OK(MPI_T_event_get_info(fake_index(), NULL, NULL, NULL, &type, &(MPI_Aint){0}, &elements, NULL,
                            NULL, NULL, NULL, NULL));
    assert_true(elements == 1 && type == MPI_INT);

    char name[64];
    OK(MPI_T_category_get_num(&count));
    OK(PMPI_OWN(PMPI_T_category_get_info)(0, name, &(int){sizeof name}, NULL, NULL, NULL, NULL,
                                          NULL));
    OK(MPI_T_category_get_events(category_index(name), 1, &member));
    assert_int_equal(member, fake_index());

    MPI_T_source_order order;
    OK(MPI_T_source_get_num(&count));
    OK(MPI_T_source_get_info(1, name, &(int){sizeof name}, NULL, NULL, &order, NULL, NULL, NULL));
    assert_true(count == 2 && strcmp(name, "fake_source") == 0 && order == MPI_T_SOURCE_ORDERED);
    REFUSED(MPI_T_source_get_timestamp(1, &(MPI_Count){0}), NOT_SUPPORTED);
    REFUSED(MPI_T_source_get_timestamp(2, &(MPI_Count){0}), INVALID_INDEX);
}

TEST(its_callbacks_get_our_handles_and_indices)
{
    MPI_T_cvar_handle trigger = new_cvar("MPIR_CVAR_BCAST_MIN_PROCS");
    OK(MPI_T_event_handle_alloc(fake_index(), NULL, MPI_INFO_NULL, &seen.registration));
    OK(MPI_T_event_register_callback(seen.registration, MPI_T_CB_REQUIRE_THREAD_SAFE, MPI_INFO_NULL,
                                     &seen, on_event));
    OK(MPI_T_event_set_dropped_handler(seen.registration, on_dropped));
    OK(MPI_T_cvar_write(trigger, &(int){1}));
    OK(MPI_T_event_handle_free(seen.registration, &seen.freed, on_free));
    OK(MPI_T_cvar_write(trigger, &(int){1}));
    assert_true(seen.events == 1 && seen.dropped == 3 && seen.freed == 1);
}
#endif

int main(void)
{
#if MPI_VERSION >= 4
    const struct CMUnitTest tests[] = {
        WITH_MPIT(the_mpis_event_and_source_follow_ours),
        WITH_MPIT(its_callbacks_get_our_handles_and_indices),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
#else
    return 1;
#endif
}
