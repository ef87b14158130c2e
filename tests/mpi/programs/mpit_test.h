/* Helpers for the cmocka programs that test MPI_T under the provider. */
#ifndef PVARIUM_TESTS_MPIT_TEST_H
#define PVARIUM_TESTS_MPIT_TEST_H

#include "common/array.h"
#include "include/pvarium.h"
#include "pmpi_own.h"
#include "unit/unit.h"

#define OK(call) assert_int_equal(call, MPI_SUCCESS)
#define REFUSED(call, code) assert_int_equal(call, MPI_T_ERR_##code)
#define WITH_MPIT(test) cmocka_unit_test_setup_teardown(test, open_mpit, close_mpit)

/* MPICH 5 keeps MPI_T open while MPI runs. */
static inline bool can_mpit_close(void)
{
    int has_started = 0, has_ended = 0;
#if defined MPICH_NUMVERSION && MPICH_NUMVERSION >= 50000000
    MPI_Initialized(&has_started);
    MPI_Finalized(&has_ended);
#endif
    return !has_started || has_ended;
}

static inline int open_mpit(void **state)
{
    (void)state;
    return MPI_T_init_thread(MPI_THREAD_MULTIPLE, &(int){0});
}

static inline int close_mpit(void **state)
{
    (void)state;
    return MPI_T_finalize();
}

static inline MPI_T_pvar_session new_session(void)
{
    MPI_T_pvar_session session;
    OK(MPI_T_pvar_session_create(&session));
    return session;
}

static inline int pvar_index(const char *name, int var_class)
{
    int index;
    OK(MPI_T_pvar_get_index(name, var_class, &index));
    return index;
}

static inline MPI_T_pvar_handle new_pvar(MPI_T_pvar_session session, const char *name,
                                         int var_class)
{
    MPI_T_pvar_handle handle;
    OK(MPI_T_pvar_handle_alloc(session, pvar_index(name, var_class), NULL, &handle, &(int){0}));
    return handle;
}

static inline unsigned long long count_in(MPI_T_pvar_session session, MPI_T_pvar_handle handle)
{
    unsigned long long count;
    OK(MPI_T_pvar_read(session, handle, &count));
    return count;
}

static inline double real_in(MPI_T_pvar_session session, MPI_T_pvar_handle handle)
{
    double real;
    OK(MPI_T_pvar_read(session, handle, &real));
    return real;
}

static inline int cvar_index(const char *name)
{
    int index;
    OK(MPI_T_cvar_get_index(name, &index));
    return index;
}

static inline MPI_T_cvar_handle new_cvar(const char *name)
{
    MPI_T_cvar_handle handle;
    OK(MPI_T_cvar_handle_alloc(cvar_index(name), NULL, &handle, &(int){0}));
    return handle;
}

static inline int category_index(const char *name)
{
    int index;
    OK(MPI_T_category_get_index(name, &index));
    return index;
}

static inline bool is_mpi_running(void)
{
    int initialized, finalized;
    MPI_Initialized(&initialized);
    MPI_Finalized(&finalized);
    return initialized && !finalized;
}

static inline void publish(const struct pvarium_table *table)
{
    assert_int_equal(pvarium_publish(table, NULL, 0), PVARIUM_OK);
}

/* The same tests before MPI_Init, while MPI runs, and after MPI_Finalize. */
#define RUN_IN_EVERY_PHASE(tests)                                                                  \
    (cmocka_run_group_tests_name("before MPI_Init", tests, NULL, NULL) ||                          \
     MPI_Init_thread(NULL, NULL, MPI_THREAD_MULTIPLE, &(int){0}) ||                                \
     cmocka_run_group_tests_name("while MPI runs", tests, NULL, NULL) || MPI_Finalize() ||         \
     cmocka_run_group_tests_name("after MPI_Finalize", tests, NULL, NULL))

#endif
