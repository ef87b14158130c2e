/* peer_method as a tool sees it, on four ranks of one host. */
#include "mpit_test.h"

enum {
    RANKS = 4,
    UNUSED = 0,
    SELF = 2
};

static int rank;

static void read_once(const char *name, MPI_Comm *comm, int expected_count, void *values)
{
    MPI_T_pvar_session session = new_session();
    MPI_T_pvar_handle handle;
    int count;
    OK(MPI_T_pvar_handle_alloc(session, pvar_index(name, MPI_T_PVAR_CLASS_GENERIC), comm, &handle,
                               &count));
    assert_in_range(count, comm ? expected_count : 1, expected_count);
    OK(MPI_T_pvar_read(session, handle, values));
    OK(MPI_T_pvar_session_free(&session));
}

static void check_is_shared_memory(int method)
{
    static char methods[1 << 16];
    read_once("map_methods", NULL, sizeof methods, methods);
    char *rest = methods, *line = NULL;
    for (int number = 0; number <= method; number++)
        line = strsep(&rest, "\n");
    assert_true(line && strstr(line, "\tshared-memory\t"));
}

TEST(a_handle_follows_the_sends)
{
    MPI_Comm world = MPI_COMM_WORLD;
    MPI_T_pvar_session session = new_session();
    MPI_T_pvar_handle handle;
    int methods[RANKS], next = (rank + 1) % RANKS;
    OK(MPI_T_pvar_handle_alloc(session, pvar_index("peer_method", MPI_T_PVAR_CLASS_GENERIC), &world,
                               &handle, &(int){0}));
    OK(MPI_T_pvar_read(session, handle, methods));
    for (int peer = 0; peer < RANKS; peer++)
        assert_int_equal(methods[peer], peer == rank ? SELF : UNUSED);

    OK(MPI_Sendrecv_replace(&(int){0}, 1, MPI_INT, next, 0, MPI_ANY_SOURCE, 0, world,
                            MPI_STATUS_IGNORE));
    OK(MPI_T_pvar_read(session, handle, methods));
    check_is_shared_memory(methods[next]);
    for (int peer = 0; peer < RANKS; peer++)
        if (peer != next)
            assert_int_equal(methods[peer], peer == rank ? SELF : UNUSED);
}

TEST(other_communicators_translate_their_ranks)
{
    MPI_Comm world = MPI_COMM_WORLD, reversed, half, across;
    OK(MPI_Comm_split(world, 0, -rank, &reversed));
    OK(MPI_Comm_split(world, rank % 2, rank, &half));
    OK(MPI_Intercomm_create(half, 0, world, 1 - rank % 2, 0, &across));
    int in_world[RANKS], in_reversed[RANKS], in_remote[RANKS / 2];
    read_once("peer_method", &world, RANKS, in_world);
    read_once("peer_method", &reversed, RANKS, in_reversed);
    read_once("peer_method", &across, RANKS / 2, in_remote);
    for (int peer = 0; peer < RANKS; peer++)
        assert_int_equal(in_reversed[RANKS - 1 - peer], in_world[peer]);
    for (int peer = 0; peer < RANKS / 2; peer++)
        assert_int_equal(in_remote[peer], in_world[2 * peer + 1 - rank % 2]);
    OK(MPI_Comm_free(&across) || MPI_Comm_free(&half) || MPI_Comm_free(&reversed));
}

int main(void)
{
    const struct CMUnitTest tests[] = {WITH_MPIT(a_handle_follows_the_sends),
                                       WITH_MPIT(other_communicators_translate_their_ranks)};
    MPI_Init(NULL, NULL);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    return cmocka_run_group_tests(tests, NULL, NULL) || MPI_Finalize();
}
