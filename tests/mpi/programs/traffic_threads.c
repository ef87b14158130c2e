/* Counting under MPI_THREAD_MULTIPLE, on two ranks. */
#include "traffic_test.h"

#include <pthread.h>

enum {
    THREADS = 4,
    ROUNDS = 20000,
    ROUNDS_PER_OBJECT = 100
};

static void *talk(void *argument)
{
    MPI_Comm own = *(MPI_Comm *)argument;
    int data[8] = {0};
    for (int round = 0; round < ROUNDS; round += ROUNDS_PER_OBJECT) {
        MPI_Comm comm;
        MPI_Datatype pair;
        MPI_Comm_dup(own, &comm);
        MPI_Type_contiguous(2, MPI_INT, &pair);
        MPI_Type_commit(&pair);
        for (int i = 0; i < ROUNDS_PER_OBJECT; i++)
            MPI_Sendrecv(data, 1, pair, 0, 0, data + 2, 1, pair, 0, 0, comm, MPI_STATUS_IGNORE);
        MPI_Type_free(&pair);
        MPI_Comm_free(&comm);
    }
    return NULL;
}

TEST(no_count_is_lost)
{
    MPI_T_pvar_session own = new_session();
    MPI_T_pvar_handle calls = new_pvar(own, "mpi_sendrecv_calls", MPI_T_PVAR_CLASS_COUNTER);
    MPI_T_pvar_handle maps = new_pvar(own, "rankmap_strided", MPI_T_PVAR_CLASS_LEVEL);
    struct by_peer bytes = watch_peers(own, "bytes_sent", WORLD);
    OK(MPI_T_pvar_start(own, new_pvar(own, "mpi_time", MPI_T_PVAR_CLASS_TIMER)));
    pthread_t threads[THREADS];
    MPI_Comm comms[THREADS];
    for (int i = 0; i < THREADS; i++) {
        OK(MPI_Comm_dup(MPI_COMM_SELF, &comms[i]));
        pthread_create(&threads[i], NULL, talk, &comms[i]);
    }
    for (int i = 0; i < THREADS; i++)
        pthread_join(threads[i], NULL);
    assert_int_equal(count_in(own, calls), THREADS * ROUNDS);
    expect_peer(own, bytes, rank, 8UL * THREADS * ROUNDS);
    assert_int_equal(count_in(own, maps), 1);
}

struct handles {
    MPI_Comm comm;
    MPI_Datatype datatype;
};

static void *ask(void *argument)
{
    struct handles handles = *(struct handles *)argument;
    int data[3] = {0};
    MPI_Sendrecv(data, 1, handles.datatype, 1, 0, data + 2, 1, MPI_INT, 1, 0, handles.comm,
                 MPI_STATUS_IGNORE);
    return NULL;
}

/* Between the two barriers, the asking thread is inside its call. */
TEST(handles_may_be_freed_under_the_first_call_on_them)
{
    struct handles handles;
    pthread_t thread;
    int data[2];
    MPI_T_pvar_session own = new_session();
    MPI_T_pvar_handle bytes = new_pvar(own, "mpi_sendrecv_bytes", MPI_T_PVAR_CLASS_AGGREGATE);
    OK(MPI_Comm_dup(WORLD, &handles.comm));
    if (rank == 1) {
        OK(MPI_Recv(data, 2, MPI_INT, 0, 0, handles.comm, MPI_STATUS_IGNORE));
        OK(MPI_Barrier(WORLD));
        OK(MPI_Barrier(WORLD));
        OK(MPI_Send(data, 1, MPI_INT, 0, 0, handles.comm));
        OK(MPI_Comm_free(&handles.comm));
        return;
    }
    OK(MPI_Type_contiguous(2, MPI_INT, &handles.datatype));
    OK(MPI_Type_commit(&handles.datatype));
    pthread_create(&thread, NULL, ask, &handles);
    OK(MPI_Barrier(WORLD));
    OK(MPI_Type_free(&handles.datatype));
    OK(MPI_Comm_free(&handles.comm));
    OK(MPI_Barrier(WORLD));
    pthread_join(thread, NULL);
    assert_int_equal(count_in(own, bytes), 8);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_count_is_lost),
        cmocka_unit_test(handles_may_be_freed_under_the_first_call_on_them),
    };
    return RUN_JOB(((char *[]){"", "threads"}), tests);
}
