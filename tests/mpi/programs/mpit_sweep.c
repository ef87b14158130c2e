/* mpit_sweep early|late: a careless client. It binds every variable in every phase, and keeps on
 * using each handle, also a failed one and one whose object is gone. "late" first touches MPI_T
 * after MPI_Init. Every index must be described, and each other call give success or a code of
 * MPI_T's. */
#include "mpit_test.h"

enum {
    MOST_HANDLES = 1 << 15
};

static MPI_T_pvar_session session;
static MPI_T_pvar_handle pvars[MOST_HANDLES];
static MPI_T_cvar_handle cvars[MOST_HANDLES];
static int pvar_count, cvar_count, bound_reads;
static bool is_bound[MOST_HANDLES];

static bool works(int status)
{
    static const int codes[] = {MPI_T_ERR_INVALID,        MPI_T_ERR_INVALID_INDEX,
                                MPI_T_ERR_INVALID_HANDLE, MPI_T_ERR_PVAR_NO_STARTSTOP,
                                MPI_T_ERR_PVAR_NO_WRITE,  MPI_T_ERR_MEMORY};
    bool is_standard = status == MPI_SUCCESS;
    for (int i = 0; i < ARRAY_LENGTH(codes); i++)
        is_standard |= status == codes[i];
    if (!is_standard)
        fail_msg("code %d", status);
    return status == MPI_SUCCESS;
}

static void use_all_handles(void)
{
    static char value[1 << 22];
    works(MPI_T_pvar_start(session, MPI_T_PVAR_ALL_HANDLES));
    for (int i = 0; i < pvar_count; i++)
        bound_reads += works(MPI_T_pvar_read(session, pvars[i], value)) && is_bound[i];
    works(MPI_T_pvar_reset(session, MPI_T_PVAR_ALL_HANDLES));
    works(MPI_T_pvar_stop(session, MPI_T_PVAR_ALL_HANDLES));
    works(MPI_T_pvar_start(session, MPI_T_PVAR_ALL_HANDLES));
    int read = 0;
    for (int i = 0; i < cvar_count; i++) {
        int status = MPI_T_cvar_read(cvars[i], value);
        assert_int_not_equal(status, MPI_T_ERR_INVALID_INDEX); /* it is the handle that has died */
        read += works(status);
    }
    assert_true(read > 300);
}

static void sweep(MPI_Comm *comm, MPI_Win *window)
{
    int total, count;
    OK(MPI_T_pvar_get_num(&total));
    for (int index = 0; index < total; index++) {
        int bind = MPI_T_BIND_NO_OBJECT;
        OK(MPI_T_pvar_get_info(index, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, &bind, NULL,
                               NULL, NULL));
        is_bound[pvar_count] = bind != MPI_T_BIND_NO_OBJECT;
        void *object = bind == MPI_T_BIND_MPI_WIN ? (void *)window : comm;
        works(MPI_T_pvar_handle_alloc(session, index, object, &pvars[pvar_count++], &count));
    }
    OK(MPI_T_cvar_get_num(&total));
    for (int index = 0; index < total; index++) {
        OK(MPI_T_cvar_get_info(index, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL));
        works(MPI_T_cvar_handle_alloc(index, NULL, &cvars[cvar_count++], &count));
    }
    OK(MPI_T_category_get_num(&total));
    for (int index = 0; index < total; index++)
        OK(MPI_T_category_get_info(index, NULL, NULL, NULL, NULL, NULL, NULL, NULL));
    use_all_handles();
}

TEST(no_phase_and_no_freed_object_crashes)
{
    bool is_early = *state;
    if (!is_early)
        OK(MPI_Init(NULL, NULL));
    OK(open_mpit(NULL));
    session = new_session();
    sweep(NULL, NULL);
    if (is_early)
        OK(MPI_Init(NULL, NULL));
    sweep(NULL, NULL);

    MPI_Comm comm;
    MPI_Win window;
    void *memory;
    OK(MPI_Comm_dup(MPI_COMM_WORLD, &comm));
    OK(MPI_Win_allocate(64, 1, MPI_INFO_NULL, comm, &memory, &window));
    sweep(&comm, &window);
    OK(MPI_Win_free(&window));
    OK(MPI_Comm_free(&comm));
    use_all_handles();
#ifdef OPEN_MPI
    assert_true(bound_reads > 0);
#endif

    OK(MPI_Finalize());
    bound_reads = 0;
    sweep(NULL, NULL);
    assert_int_equal(bound_reads, 0);
    OK(close_mpit(NULL));
}

int main(int argc, char **argv)
{
    void *if_early = argc > 1 && strcmp(argv[1], "early") == 0 ? argv : NULL;
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_prestate(no_phase_and_no_freed_object_crashes, if_early)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
