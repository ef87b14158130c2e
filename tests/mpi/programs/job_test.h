/* The start of a cmocka program that runs on several ranks. */
#ifndef PVARIUM_TESTS_JOB_TEST_H
#define PVARIUM_TESTS_JOB_TEST_H

#include "mpit_test.h"

#define WORLD MPI_COMM_WORLD

static int rank, size;
static MPI_T_pvar_session session;

static inline void start_job(int thread_level)
{
    setenv("CMOCKA_TEST_ABORT", "1", 1); /* or the other ranks would wait for the failed one */
    MPI_Init_thread(NULL, NULL, thread_level, &(int){0});
    MPI_T_init_thread(MPI_THREAD_MULTIPLE, &(int){0});
    MPI_Comm_rank(WORLD, &rank);
    MPI_Comm_size(WORLD, &size);
    session = new_session();
}

#endif
