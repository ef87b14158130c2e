/* Uses each thing that pvarium keeps memory for, and checks every result. As a careful program
 * would, it takes no for an answer from MPI_T and from pvarium_publish. */
#include "include/pvarium.h"

#include <mpi.h>
#include <stdio.h>
#include <stdlib.h>

#define REQUIRE(condition) require(condition, #condition)

static int rank, size;

static void require(int condition, const char *what)
{
    if (condition)
        return;
    fprintf(stderr, "workload: rank %d: %s is false\n", rank, what);
    MPI_Abort(MPI_COMM_WORLD, 99);
}

static uint64_t rounds;
static struct pvarium_level held;
static const struct pvarium_row rows[] = {
    PVARIUM_PVAR(PVARIUM_COUNTER, "workload_rounds", &rounds, "rounds", "Rounds."),
    PVARIUM_PVAR(PVARIUM_HIGHWATERMARK, "workload_peak", &held, "things", "The most held."),
};
static const struct pvarium_table table = PVARIUM_TABLE("workload", rows);

static void reduce(MPI_Comm comm)
{
    static int own[5000], sums[5000];
    own[0] = own[4999] = rank + 1;
    MPI_Allreduce(own, sums, 5000, MPI_INT, MPI_SUM, comm);
    REQUIRE(sums[0] == size * (size + 1) / 2 && sums[4999] == sums[0]);
    MPI_Barrier(comm);
}

static void pass_backwards(void)
{
    MPI_Comm backwards;
    MPI_Datatype pair;
    MPI_Request requests[2];
    MPI_Comm_split(MPI_COMM_WORLD, 0, -rank, &backwards);
    MPI_Comm_set_name(backwards, "backwards");
    MPI_Type_contiguous(2, MPI_INT, &pair);
    MPI_Type_commit(&pair);
    reduce(backwards);

    int place = size - 1 - rank, out[2] = {rank, 7}, in[2] = {0};
    MPI_Recv_init(in, 1, pair, (place + size - 1) % size, 0, backwards, &requests[0]);
    MPI_Send_init(out, 1, pair, (place + 1) % size, 0, backwards, &requests[1]);
    MPI_Startall(2, requests);
    for (int i = 0; i < 2; i++) {
        /* NOLINTNEXTLINE(*MPI-Checker): it knows no MPI_Startall */
        MPI_Wait(&requests[i], MPI_STATUS_IGNORE);
        MPI_Request_free(&requests[i]);
    }
    REQUIRE(in[0] == (rank + 1) % size && in[1] == 7);
    MPI_Type_free(&pair);
    MPI_Comm_free(&backwards);
}

static void talk_in_a_ring(void)
{
    int dims[2] = {0, 1}, in[4], left = (rank + size - 1) % size;
    MPI_Comm ring;
    MPI_Dims_create(size, 2, dims);
    REQUIRE(dims[0] == size);
    MPI_Cart_create(MPI_COMM_WORLD, 1, dims, &(int){1}, 0, &ring);
    MPI_Neighbor_allgather(&rank, 1, MPI_INT, in, 1, MPI_INT, ring);
    REQUIRE(in[0] == left);
    MPI_Sendrecv(&rank, 1, MPI_INT, (rank + 1) % size, 0, in + 2, 1, MPI_INT, left, 0, ring,
                 MPI_STATUS_IGNORE);
    REQUIRE(in[2] == left);
    MPI_Comm_free(&ring);
}

static void put_to_the_next(void)
{
    _Alignas(16) int cell = -1;
    MPI_Win win;
    MPI_Win_create(&cell, sizeof cell, sizeof cell, MPI_INFO_NULL, MPI_COMM_WORLD, &win);
    MPI_Win_fence(0, win);
    MPI_Put(&rank, 1, MPI_INT, (rank + 1) % size, 0, 1, MPI_INT, win);
    MPI_Win_fence(0, win);
    MPI_Win_free(&win);
    REQUIRE(cell == (rank + size - 1) % size);
}

static void count_through_mpit(void)
{
    MPI_T_pvar_session session;
    MPI_T_pvar_handle handle;
    int index;
    unsigned long long calls = 0;
    MPI_T_init_thread(MPI_THREAD_SINGLE, &(int){0});
    int status = MPI_T_pvar_get_index("mpi_barrier_calls", MPI_T_PVAR_CLASS_COUNTER, &index);
    if (status == MPI_SUCCESS)
        status = MPI_T_pvar_session_create(&session);
    if (status == MPI_SUCCESS)
        status = MPI_T_pvar_handle_alloc(session, index, NULL, &handle, &(int){0});
    reduce(MPI_COMM_WORLD);
    if (status == MPI_SUCCESS) {
        REQUIRE(MPI_T_pvar_read(session, handle, &calls) == MPI_SUCCESS && calls == 1);
        fprintf(stderr, "workload: rank %d has counted\n", rank);
    }
}

int main(void)
{
    MPI_Init(NULL, NULL);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Comm_size(MPI_COMM_WORLD, &size);
    pvarium_publish(&table, NULL, 0);
    pvarium_add(&rounds, 3);
    pvarium_level_add(&held, 5);
    pass_backwards();
    talk_in_a_ring();
    put_to_the_next();
    count_through_mpit();
    pvarium_withdraw(&table);
    MPI_Finalize();
    if (rank == 0)
        puts("done");
    return 0;
}
