/* Every one-sided call, on a window whose ranks run against the world's. */
#include "traffic_test.h"

static int memory[64], out[16], in[16];
static MPI_Request request;
static MPI_Win win;
static MPI_Comm backwards;
static int target;
static MPI_T_pvar_session peer_session;
static struct by_peer figures[5];

static void expect_access(int puts, int gets, int bytes_of_each)
{
    const int amounts[] = {puts, puts * bytes_of_each, gets, gets * bytes_of_each, 0};
    for (int i = 0; i < ARRAY_LENGTH(figures); i++)
        expect_peer(peer_session, figures[i], next, amounts[i]);
}

static int open_window(void **state)
{
    (void)state;
    const char *names[] = {"puts", "bytes_put", "gets", "bytes_got", "messages_sent"};
    peer_session = new_session();
    for (int i = 0; i < ARRAY_LENGTH(figures); i++)
        figures[i] = watch_peers(peer_session, names[i], WORLD);
    OK(MPI_Comm_split(WORLD, 0, -rank, &backwards));
    target = size - 1 - next;
    CHECK_SIZED(0, Win_create, memory, sizeof memory, sizeof(int), MPI_INFO_NULL, backwards, &win);
    return 0;
}

static int close_window(void **state)
{
    (void)state;
    CHECK(0, Win_free, &win);
    return MPI_Comm_free(&backwards);
}

#define BOTH_FORMS(name, requesting, ...)                                                          \
    CHECK_SIZED(24, name, __VA_ARGS__, win);                                                       \
    CHECK(0, Win_flush, target, win);                                                              \
    CHECK_SIZED(24, requesting, __VA_ARGS__, win, &request);                                       \
    finish(&request)

TEST(accesses_count_for_their_target)
{
    CHECK(0, Win_lock_all, 0, win);
    BOTH_FORMS(Put, Rput, out, 6, MPI_INT, target, 0, 2, triple);
    BOTH_FORMS(Accumulate, Raccumulate, out, 6, MPI_INT, target, 0, 6, MPI_INT, MPI_SUM);
    expect_access(4, 0, 24);
    BOTH_FORMS(Get, Rget, in, 2, triple, target, 0, 6, MPI_INT);
    BOTH_FORMS(Get_accumulate, Rget_accumulate, NULL, 0, MPI_INT, in, 6, MPI_INT, target, 0, 6,
               MPI_INT, MPI_NO_OP);
    expect_access(0, 4, 24);
    BOTH_FORMS(Get_accumulate, Rget_accumulate, out, 6, MPI_INT, in, 6, MPI_INT, target, 0, 6,
               MPI_INT, MPI_SUM);
    expect_access(2, 2, 24);
    CHECK(4, Fetch_and_op, out, in, MPI_INT, target, 0, MPI_SUM, win);
    CHECK(0, Win_flush_local, target, win);
    CHECK(4, Compare_and_swap, out, out + 1, in, MPI_INT, target, 0, win);
    expect_access(2, 2, 4);
    CHECK_SIZED(0, Put, out, 6, MPI_INT, MPI_PROC_NULL, 0, 6, MPI_INT, win);
    expect_access(0, 0, 0);
    CHECK_SIZED(0, Put, out, 0, MPI_INT, target, 0, 6, MPI_INT, win);
    expect_access(1, 0, 0);
    CHECK(0, Win_flush_local_all, win);
    CHECK(0, Win_flush_all, win);
    CHECK(0, Win_sync, win);
    CHECK(0, Win_unlock_all, win);
}

TEST(epochs)
{
    CHECK(0, Win_lock, MPI_LOCK_SHARED, target, 0, win);
    CHECK(0, Win_unlock, target, win);
    OK(MPI_Barrier(WORLD));
    CHECK(0, Win_post, MPI_GROUP_EMPTY, 0, win);
    CHECK(0, Win_start, MPI_GROUP_EMPTY, 0, win);
    CHECK(0, Win_complete, win);
    CHECK(0, Win_wait, win);
    OK(MPI_Win_post(MPI_GROUP_EMPTY, 0, win));
    for (int is_over = false; !is_over;)
        CHECK(0, Win_test, win, &is_over);
    CHECK(0, Win_fence, MPI_MODE_NOSUCCEED, win);
}

/* They are likely to get the handle of the window before, whose ranks ran backwards. */
TEST(other_kinds_of_window)
{
    void *base;
    CHECK_SIZED(0, Win_allocate, 64, 1, MPI_INFO_NULL, WORLD, &base, &win);
    OK(MPI_Win_fence(0, win));
    OK(MPI_Put(out, 1, MPI_INT, next, 0, 1, MPI_INT, win));
    OK(MPI_Win_fence(0, win));
    expect_access(1, 0, 4);
    OK(MPI_Win_free(&win));
    CHECK_SIZED(0, Win_allocate_shared, 64, 1, MPI_INFO_NULL, WORLD, &base, &win);
    OK(MPI_Win_free(&win));
    CHECK(0, Win_create_dynamic, MPI_INFO_NULL, WORLD, &win);
    OK(MPI_Win_free(&win));
}

int main(int argc, char **argv)
{
    (void)argc;
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup(accesses_count_for_their_target, open_window),
        cmocka_unit_test_teardown(epochs, close_window),
        cmocka_unit_test(other_kinds_of_window),
    };
    return RUN_JOB(argv, tests);
}
