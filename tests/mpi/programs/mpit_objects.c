/* mpit_objects [session]: a library's pvar that is bound to communicators. Run it on 3 ranks. */
#include "mpit_test.h"

static uint64_t sent[3];

static int size_of_comm(const struct pvarium_query *query)
{
    int size;
    MPI_Comm_size(*(const MPI_Comm *)query->comm, &size);
    return size;
}

/* Asks MPI each time, so that a freed communicator would end the job. */
static int read_sent(const struct pvarium_query *query, uint64_t *values)
{
    memcpy(values, sent, size_of_comm(query) * sizeof *values);
    return PVARIUM_OK;
}

static const struct pvarium_row rows[] = {
    PVARIUM_PVAR_CALLBACK(PVARIUM_COUNTER | PVARIUM_STARTABLE | PVARIUM_PER_COMM, "sent", read_sent,
                          size_of_comm, NULL, "messages", "D.")};
static const struct pvarium_table table = PVARIUM_TABLE("lib", rows);

static MPI_T_pvar_session session;
static MPI_T_pvar_handle on_world;
static unsigned long long values[3];

static int bind_to(MPI_Comm *comm, MPI_T_pvar_handle *handle, int expected_count)
{
    int count = -1;
    int status = MPI_T_pvar_handle_alloc(session, pvar_index("sent", MPI_T_PVAR_CLASS_COUNTER),
                                         comm, handle, &count);
    assert_int_equal(count, expected_count);
    return status;
}

TEST(there_is_no_world_before_mpi_init)
{
    session = new_session();
    REFUSED(bind_to(NULL, &on_world, 0), INVALID);
    REFUSED(bind_to(&(MPI_Comm){MPI_COMM_SELF}, &on_world, 0), INVALID);
    OK(MPI_Init(NULL, NULL));
}

TEST(null_means_the_world)
{
    int bind;
    OK(MPI_T_pvar_get_info(pvar_index("sent", MPI_T_PVAR_CLASS_COUNTER), NULL, NULL, NULL, NULL,
                           NULL, NULL, NULL, NULL, &bind, NULL, NULL, NULL));
    assert_int_equal(bind, MPI_T_BIND_MPI_COMM);
    REFUSED(bind_to(&(MPI_Comm){MPI_COMM_NULL}, &on_world, 0), INVALID);
    OK(bind_to(NULL, &on_world, 3));
    OK(MPI_T_pvar_start(session, on_world));
    sent[2] += 5;
    OK(MPI_T_pvar_read(session, on_world, values));
    assert_true(values[0] == 0 && values[2] == 5);
}

TEST(a_name_means_the_same_on_ranks_that_number_it_differently)
{
    static const struct pvarium_row first_rows[] = {PVARIUM_PVAR(PVARIUM_SIZE, "first", sent, NULL,
                                                                 "First.")},
                                    second_rows[] = {PVARIUM_PVAR(PVARIUM_SIZE, "second", sent,
                                                                  NULL, "Second.")};
    static const struct pvarium_table tables[] = {PVARIUM_TABLE("lib", first_rows),
                                                  PVARIUM_TABLE("lib", second_rows)};
    int rank;
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    publish(&tables[rank % 2]);
    publish(&tables[1 - rank % 2]);
    struct {
        int index;
        char description[64];
    } own = {.index = pvar_index("first", MPI_T_PVAR_CLASS_SIZE)}, all[3];
    OK(MPI_T_pvar_get_info(own.index, NULL, NULL, NULL, NULL, NULL, NULL, own.description,
                           &(int){sizeof own.description}, NULL, NULL, NULL, NULL));
    MPI_Allgather(&own, sizeof own, MPI_BYTE, all, sizeof own, MPI_BYTE, MPI_COMM_WORLD);
    assert_int_not_equal(all[0].index, all[1].index);
    assert_string_equal(all[0].description, all[1].description);
}

TEST(a_handle_ends_with_its_communicator)
{
    int (*const ends[])(MPI_Comm *) = {MPI_Comm_free, MPI_Comm_disconnect};
    for (int i = 0, rank; i < ARRAY_LENGTH(ends); i++) {
        MPI_Comm part, copy, successor;
        MPI_T_pvar_handle handle, second;
        MPI_Comm_rank(MPI_COMM_WORLD, &rank);
        MPI_Comm_split(MPI_COMM_WORLD, rank == 0, 0, &part);
        copy = part;
        OK(bind_to(&copy, &handle, rank == 0 ? 1 : 2));
        OK(bind_to(&copy, &second, rank == 0 ? 1 : 2));
        copy = MPI_COMM_NULL;
        OK(MPI_T_pvar_start(session, handle));
        OK(ends[i](&part));
        MPI_Comm_dup(MPI_COMM_WORLD, &successor);
        REFUSED(MPI_T_pvar_read(session, handle, values), INVALID_HANDLE);
        REFUSED(MPI_T_pvar_start(session, second), INVALID_HANDLE);
        OK(MPI_T_pvar_handle_free(session, &handle));
        OK(MPI_T_pvar_read(session, on_world, values));
        MPI_Comm_free(&successor);
    }
}

static int read_in_finalize(MPI_Comm comm, int keyval, void *status, void *extra)
{
    (void)comm, (void)keyval, (void)extra;
    *(int *)status = MPI_T_pvar_read(session, on_world, values);
    return MPI_SUCCESS;
}

TEST(the_world_lasts_through_the_clean_up_of_libraries)
{
    int keyval, status = -1;
    MPI_Comm_create_keyval(MPI_COMM_NULL_COPY_FN, read_in_finalize, &keyval, NULL);
    MPI_Comm_set_attr(MPI_COMM_SELF, keyval, &status);
    OK(MPI_Finalize());
    OK(status);
    REFUSED(MPI_T_pvar_read(session, on_world, values), INVALID_HANDLE);
    REFUSED(bind_to(NULL, &on_world, 0), INVALID);
}

#ifdef MPI_SESSION_NULL
TEST(handles_end_with_the_session)
{
    MPI_Session mpi_session;
    MPI_Group group;
    MPI_Comm comm;
    MPI_T_pvar_handle handle;
    session = new_session();
    OK(MPI_Session_init(MPI_INFO_NULL, MPI_ERRORS_RETURN, &mpi_session));
    OK(MPI_Group_from_session_pset(mpi_session, "mpi://WORLD", &group));
    OK(MPI_Comm_create_from_group(group, "test", MPI_INFO_NULL, MPI_ERRORS_ARE_FATAL, &comm));
    OK(MPI_Group_free(&group));
    OK(bind_to(&comm, &handle, 3));
    OK(MPI_T_pvar_read(session, handle, values));
#ifdef OPEN_MPI
    MPI_T_pvar_handle hosts;
    OK(MPI_T_pvar_handle_alloc(session,
                               pvar_index("pml_ob1_unexpected_msgq_length", MPI_T_PVAR_CLASS_SIZE),
                               &comm, &hosts, &(int){0}));
#endif
    OK(MPI_Session_finalize(&mpi_session));
    REFUSED(MPI_T_pvar_read(session, handle, values), INVALID_HANDLE);
#ifdef OPEN_MPI
    REFUSED(MPI_T_pvar_read(session, hosts, values), INVALID_HANDLE);
#endif
}
#endif

int main(int argc, char **argv)
{
    if (pvarium_publish(&table, NULL, 0) != PVARIUM_OK)
        return 1;
#ifdef MPI_SESSION_NULL
    const struct CMUnitTest of_sessions[] = {WITH_MPIT(handles_end_with_the_session)};
    if (strcmp(argv[argc - 1], "session") == 0)
        return cmocka_run_group_tests(of_sessions, NULL, NULL);
#else
    (void)argc, (void)argv;
#endif
    const struct CMUnitTest in_order[] = {
        cmocka_unit_test(there_is_no_world_before_mpi_init),
        cmocka_unit_test(null_means_the_world),
        cmocka_unit_test(a_name_means_the_same_on_ranks_that_number_it_differently),
        cmocka_unit_test(a_handle_ends_with_its_communicator),
        cmocka_unit_test(the_world_lasts_through_the_clean_up_of_libraries),
    };
    return cmocka_run_group_tests(in_order, open_mpit, close_mpit);
}
