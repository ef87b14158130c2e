/* Starts and polls the tree allreduce, on groups that share MPI_COMM_WORLD as their parent. */
#include "modules/collectives/algorithms/tree.h"
#include "unit/unit.h"

enum {
    MOST_RANKS = 16,
    COUNT = 100000 /* too long to be sent eagerly */
};

static int rank, size;
static struct element integer;

struct sum {
    struct address addresses[MOST_RANKS];
    int members[MOST_RANKS], input[COUNT], output[COUNT], expected;
    struct group group;
    struct tree_run run;
};

/* Among the ranks from `first` on, in falling order. */
static void start_sum(struct sum *sum, int first, int tag)
{
    sum->expected = 0;
    for (int other = 0; other < size; other++) {
        sum->addresses[other] = (struct address){other, tag + other};
        sum->members[other] = size - 1 - other;
        sum->expected |= other >= first ? tag << other : 0;
    }
    sum->input[COUNT - 1] = tag << rank;
    sum->group =
        (struct group){MPI_COMM_WORLD, sum->addresses, sum->members, size - first, size - 1 - rank};
    tree_start(&sum->run, &sum->group, SHAPE_TREE, TREE_ALLREDUCE, 0,
               &(struct task){&integer, COUNT, sum->input, sum->output, true});
}

static void expect_done(const struct sum *sum)
{
    assert_int_equal(sum->run.status, MPI_SUCCESS);
    assert_int_equal(sum->output[COUNT - 1], sum->expected);
}

/* The last rank starts only when all others have polled, which they could not if that blocked. */
TEST(neither_starting_nor_polling_waits)
{
    static struct sum sum;
    if (rank < size - 1) {
        start_sum(&sum, 0, 100);
        for (int i = 0; i < 100; i++)
            assert_false(tree_poll(&sum.run));
    }
    MPI_Barrier(MPI_COMM_WORLD);
    if (rank == size - 1)
        start_sum(&sum, 0, 100);
    while (!tree_poll(&sum.run))
        continue;
    expect_done(&sum);
}

TEST(two_groups_can_be_under_way_at_once)
{
    static struct sum sums[2];
    bool is_done[2] = {false, rank == 0};
    for (int turn = 0; turn < 2; turn++) {
        int i = (turn + rank) % 2;
        if (!is_done[i])
            start_sum(&sums[i], i, 200 + 100 * i);
    }
    while (!is_done[0] || !is_done[1])
        for (int i = 0; i < 2; i++)
            is_done[i] = is_done[i] || tree_poll(&sums[i].run);
    expect_done(&sums[0]);
    if (rank > 0)
        expect_done(&sums[1]);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(neither_starting_nor_polling_waits),
                                       cmocka_unit_test(two_groups_can_be_under_way_at_once)};
    setenv("CMOCKA_TEST_ABORT", "1", 1);
    MPI_Init(NULL, NULL);
    if (!pmpi_bind())
        return 1;
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Comm_size(MPI_COMM_WORLD, &size);
    integer = (struct element){MPI_INT, MPI_BOR, 4, 4, 0, 4, .is_plain = true, .commutes = true};
    return cmocka_run_group_tests(tests, NULL, NULL) || MPI_Finalize();
}
