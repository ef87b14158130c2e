/* coll_gpu RUNTIME: the last rank loads that stand-in for a GPU's runtime in the middle of the job,
 * and from then on gives buffers that only the shim gpu_aware can touch. */
#include "coll_test.h"

enum {
    MOST_RANKS = 8,
    OUTPUT = 64
};

static const char *runtime;
static int own_memory[2 * OUTPUT], *memory = own_memory, *view = own_memory;

static void make_calls(MPI_Comm comm)
{
    int *output = memory + OUTPUT, *result = view + OUTPUT;
    for (int i = 0; i < MOST_RANKS; i++)
        view[i] = 10 * rank + i;
    OK(MPI_Allreduce(memory, output, 2, MPI_INT, MPI_MAX, comm));
    assert_int_equal(result[1], 10 * (size - 1) + 1);
    OK(MPI_Scan(memory, output, 1, MPI_INT, MPI_SUM, comm));
    assert_int_equal(result[0], 5 * rank * (rank + 1));
    OK(MPI_Allgather(memory, 2, MPI_INT, output, 2, MPI_INT, comm));
    assert_int_equal(result[2 * size - 1], 10 * (size - 1) + 1);
    OK(MPI_Alltoall(memory, 1, MPI_INT, output, 1, MPI_INT, comm));
    assert_int_equal(result[size - 1], 10 * (size - 1) + rank);
    for (int root = 0; root < size; root++) {
        OK(MPI_Reduce(memory, output, 1, MPI_INT, MPI_SUM, root, comm));
        assert_true(rank != root || result[0] == 5 * size * (size - 1));
        result[0] = rank;
        OK(MPI_Bcast(output, 1, MPI_INT, root, comm));
        assert_int_equal(result[0], root);
    }
}

TEST(pvariums_own_run_until_a_rank_has_a_runtime)
{
    choose("PVARIUM_COLL", "select");
    for (int round = 0; round < 10; round++)
        make_calls(WORLD);
    expect_sum(WORLD, "hierarchical");
}

TEST(that_ranks_buffers_are_never_touched_and_the_others_soon_step_back)
{
    if (rank == size - 1) {
        assert_non_null(dlopen(runtime, RTLD_NOW));
        memory = ((void *(*)(void))dlsym(RTLD_DEFAULT, "gpu_memory"))();
        view = ((void *(*)(void *))dlsym(RTLD_DEFAULT, "gpu_view"))(memory);
    }
    expect_sum(WORLD, "hierarchical");
    for (int round = 0; round < 80; round++)
        make_calls(WORLD);
    expect_sum(WORLD, "flat");
    RUNS("barrier", "hierarchical", MPI_Barrier(WORLD));
}

TEST(a_new_communicator_is_the_mpis_from_its_first_call)
{
    MPI_Comm comm;
    OK(MPI_Comm_dup(WORLD, &comm));
    force("allreduce", "butterfly");
    expect_sum(comm, "flat");
    make_calls(comm);
    OK(MPI_Comm_free(&comm));
}

int main(int argc, char **argv)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(pvariums_own_run_until_a_rank_has_a_runtime),
        cmocka_unit_test(that_ranks_buffers_are_never_touched_and_the_others_soon_step_back),
        cmocka_unit_test(a_new_communicator_is_the_mpis_from_its_first_call),
    };
    runtime = argv[argc - 1];
    start_job(MPI_THREAD_SINGLE);
    return RUN_JOB(tests);
}
