/* Every collective, in its three forms, on 3 ranks. Arguments that do not matter are invalid. */
#include "traffic_test.h"

/* NOLINTBEGIN(clang-analyzer-optin.mpi.MPI-Checker): it loses track of requests in macros */
enum {
    ROOT = 1
};

static int out[256], in[256];
static MPI_Request request;

/* In triples, by rank. */
static const count_t uneven[] = {1, 2, 3}, places[] = {0, 10, 20};
static displacement_t offsets[4] = {0, 10, 20, 30};

#ifdef MPI_SESSION_NULL
#define PERSISTENT(bytes, name, ...)                                                               \
    CHECK_SIZED(0, name##_init, __VA_ARGS__, MPI_INFO_NULL, &request);                             \
    CHECK(bytes, Start, &request);                                                                 \
    finish(&request);                                                                              \
    OK(MPI_Request_free(&request))
#else
#define PERSISTENT(...)
#endif

#define FORMS(bytes, name, nonblocking, ...)                                                       \
    CHECK_SIZED(bytes, name, __VA_ARGS__);                                                         \
    CHECK_SIZED(bytes, nonblocking, __VA_ARGS__, &request);                                        \
    finish(&request);                                                                              \
    PERSISTENT(bytes, name, __VA_ARGS__)

#define AT_ROOT(value, elsewhere) (rank == ROOT ? (value) : (elsewhere))
#define NO_TYPE MPI_DATATYPE_NULL

TEST(barriers_and_broadcasts)
{
    CHECK(0, Barrier, WORLD);
    CHECK(0, Ibarrier, WORLD, &request);
    finish(&request);
#ifdef MPI_SESSION_NULL
    CHECK(0, Barrier_init, WORLD, MPI_INFO_NULL, &request);
    CHECK(0, Start, &request);
    finish(&request);
    OK(MPI_Request_free(&request));
#endif
    FORMS(24, Bcast, Ibcast, in, 2, triple, ROOT, WORLD);
}

TEST(gathers_and_scatters)
{
    MPI_Datatype roots_type = AT_ROOT(triple, NO_TYPE), others_type = AT_ROOT(NO_TYPE, MPI_INT);
    const count_t *roots_counts = AT_ROOT(uneven, NULL);
    const displacement_t *roots_offsets = AT_ROOT(offsets, NULL);
    int own = 3 * (int)uneven[rank], own_bytes = own * (int)sizeof(int);
    void *in_place_or_out = AT_ROOT(MPI_IN_PLACE, out), *in_place_or_in = AT_ROOT(MPI_IN_PLACE, in);

    FORMS(24, Gather, Igather, out, 6, MPI_INT, in, AT_ROOT(2, 99), roots_type, ROOT, WORLD);
    FORMS(24, Gather, Igather, in_place_or_out, AT_ROOT(99, 6), others_type, in, AT_ROOT(2, 99),
          roots_type, ROOT, WORLD);
    FORMS(own_bytes, Gatherv, Igatherv, out, own, MPI_INT, in, roots_counts, roots_offsets,
          roots_type, ROOT, WORLD);
    FORMS(own_bytes, Gatherv, Igatherv, in_place_or_out, AT_ROOT(99, own), others_type, in,
          roots_counts, roots_offsets, roots_type, ROOT, WORLD);
    FORMS(24, Scatter, Iscatter, out, AT_ROOT(2, 99), roots_type, in, 6, MPI_INT, ROOT, WORLD);
    FORMS(24, Scatter, Iscatter, out, AT_ROOT(2, 99), roots_type, in_place_or_in, AT_ROOT(99, 6),
          others_type, ROOT, WORLD);
    FORMS(own_bytes, Scatterv, Iscatterv, out, roots_counts, roots_offsets, roots_type, in, own,
          MPI_INT, ROOT, WORLD);
    FORMS(own_bytes, Scatterv, Iscatterv, out, roots_counts, roots_offsets, roots_type,
          in_place_or_in, AT_ROOT(99, own), others_type, ROOT, WORLD);
}

TEST(all_to_all)
{
    int own = (int)uneven[rank];
    FORMS(24, Allgather, Iallgather, out, 6, MPI_INT, in, 2, triple, WORLD);
    FORMS(24, Allgather, Iallgather, MPI_IN_PLACE, 99, NO_TYPE, in, 2, triple, WORLD);
    FORMS(12UL * own, Allgatherv, Iallgatherv, out, 3 * own, MPI_INT, in, uneven, offsets, triple,
          WORLD);
    FORMS(12UL * own, Allgatherv, Iallgatherv, MPI_IN_PLACE, 99, NO_TYPE, in, uneven, offsets,
          triple, WORLD);
    FORMS(72, Alltoall, Ialltoall, out, 6, MPI_INT, in, 2, triple, WORLD);
    FORMS(72, Alltoall, Ialltoall, MPI_IN_PLACE, 99, NO_TYPE, in, 6, MPI_INT, WORLD);

    const count_t taken[] = {own, own, own}, paired[] = {rank, rank + 1, rank + 2};
    FORMS(72, Alltoallv, Ialltoallv, out, uneven, offsets, triple, in, taken, offsets, triple,
          WORLD);
    FORMS(12UL * rank + 12, Alltoallv, Ialltoallv, MPI_IN_PLACE, NULL, NULL, NO_TYPE, in, paired,
          offsets, MPI_INT, WORLD);

    const MPI_Datatype types[] = {MPI_CHAR, triple, MPI_DOUBLE},
                       ints[] = {MPI_INT, MPI_INT, MPI_INT};
    const MPI_Datatype own_types[] = {types[rank], types[rank], types[rank]};
    const displacement_t bytes_apart[] = {0, 80, 160};
    FORMS(1 + 24 + 24, Alltoallw, Ialltoallw, out, uneven, bytes_apart, types, in, taken,
          bytes_apart, own_types, WORLD);
    FORMS(12UL * rank + 12, Alltoallw, Ialltoallw, MPI_IN_PLACE, NULL, NULL, NULL, in, paired,
          bytes_apart, ints, WORLD);
}

TEST(reductions)
{
    FORMS(20, Reduce, Ireduce, AT_ROOT(MPI_IN_PLACE, out), AT_ROOT(in, NULL), 5, MPI_INT, MPI_SUM,
          ROOT, WORLD);
    FORMS(20, Allreduce, Iallreduce, MPI_IN_PLACE, in, 5, MPI_INT, MPI_SUM, WORLD);
    FORMS(20, Scan, Iscan, out, in, 5, MPI_INT, MPI_SUM, WORLD);
    FORMS(20, Exscan, Iexscan, out, in, 5, MPI_INT, MPI_SUM, WORLD);
    FORMS(60, Reduce_scatter_block, Ireduce_scatter_block, out, in, 5, MPI_INT, MPI_SUM, WORLD);
    FORMS(120, Reduce_scatter, Ireduce_scatter, out, in, places, MPI_INT, MPI_SUM, WORLD);
}

/* Each neighbour gets two ints. */
static void with_neighbours(MPI_Comm comm, unsigned long long real_neighbours)
{
    const count_t twos[] = {2, 2};
    const MPI_Aint bytes_apart[] = {0, 80};
    const MPI_Datatype ints[] = {MPI_INT, MPI_INT};
    unsigned long long once = real_neighbours > 0 ? 8 : 0, each = 8 * real_neighbours;
    FORMS(once, Neighbor_allgather, Ineighbor_allgather, out, 2, MPI_INT, in, 2, MPI_INT, comm);
    FORMS(once, Neighbor_allgatherv, Ineighbor_allgatherv, out, 2, MPI_INT, in, twos, offsets,
          MPI_INT, comm);
    FORMS(each, Neighbor_alltoall, Ineighbor_alltoall, out, 2, MPI_INT, in, 2, MPI_INT, comm);
    FORMS(each, Neighbor_alltoallv, Ineighbor_alltoallv, out, twos, offsets, MPI_INT, in, twos,
          offsets, MPI_INT, comm);
    FORMS(each, Neighbor_alltoallw, Ineighbor_alltoallw, out, twos, bytes_apart, ints, in, twos,
          bytes_apart, ints, comm);
    OK(MPI_Comm_free(&comm));
}

TEST(neighbourhoods)
{
    MPI_Comm comm, alone;
    CHECK(0, Cart_create, WORLD, 1, &size, &(int){false}, false, &comm);
    CHECK(0, Cart_sub, comm, &(int){true}, &alone);
    OK(MPI_Comm_free(&alone));
    with_neighbours(comm, rank == 1 ? 2 : 1);
    CHECK(0, Graph_create, WORLD, 3, (int[]){2, 3, 4}, (int[]){1, 2, 0, 0}, false, &comm);
    with_neighbours(comm, rank == 0 ? 2 : 1);

    int others[] = {1, 2}, weights[] = {1, 1}, out_degree = rank == 0 ? 2 : 0;
    CHECK(0, Dist_graph_create_adjacent, WORLD, rank != 0, &(int){0}, weights, out_degree, others,
          weights, MPI_INFO_NULL, false, &comm);
    with_neighbours(comm, out_degree);
    CHECK(0, Dist_graph_create, WORLD, 1, &rank, &(int){1}, &next, weights, MPI_INFO_NULL, false,
          &comm);
    with_neighbours(comm, 1);
}

/* Ranks 0 and 1 face rank 2. */
TEST(on_an_intercommunicator)
{
    MPI_Comm side, inter, merged;
    bool is_left = rank < 2;
    CHECK(0, Comm_split, WORLD, is_left, rank, &side);
    CHECK(0, Intercomm_create, side, 0, WORLD, is_left ? 2 : 0, 0, &inter);
    int root = rank == 0 ? MPI_PROC_NULL : rank == 1 ? MPI_ROOT : 1;
    CHECK_SIZED(rank == 0 ? 0 : 8, Bcast, in, 2, MPI_INT, root, inter);
    CHECK_SIZED(is_left ? 0 : 8, Gather, out, 2, MPI_INT, in, 2, MPI_INT, root, inter);
    CHECK_SIZED(is_left ? 0 : 8, Scatter, out, 2, MPI_INT, in, 2, MPI_INT, root, inter);
    CHECK_SIZED(is_left ? 0 : 8, Reduce, out, in, 2, MPI_INT, MPI_SUM, root, inter);
    CHECK_SIZED(is_left ? 8 : 16, Alltoall, out, 2, MPI_INT, in, 2, MPI_INT, inter);
    CHECK_SIZED(16, Reduce_scatter_block, out, in, is_left ? 2 : 4, MPI_INT, MPI_SUM, inter);
    CHECK(0, Intercomm_merge, inter, is_left, &merged);
    OK(MPI_Comm_free(&merged));
    OK(MPI_Comm_free(&inter));
    OK(MPI_Comm_free(&side));
}

#define MAKES(name, ...)                                                                           \
    request = MPI_REQUEST_NULL;                                                                    \
    CHECK(0, name, __VA_ARGS__);                                                                   \
    finish(&request);                                                                              \
    CHECK(0, Comm_disconnect, &made)

TEST(the_making_of_communicators)
{
    MPI_Comm made;
    MPI_Group group;
    OK(MPI_Comm_group(WORLD, &group));
    MAKES(Comm_dup, WORLD, &made);
    MAKES(Comm_dup_with_info, WORLD, MPI_INFO_NULL, &made);
    MAKES(Comm_idup, WORLD, &made, &request);
    MAKES(Comm_create, WORLD, group, &made);
    MAKES(Comm_create_group, WORLD, group, 0, &made);
    MAKES(Comm_split_type, WORLD, MPI_COMM_TYPE_SHARED, 0, MPI_INFO_NULL, &made);
#ifdef MPI_SESSION_NULL
    MAKES(Comm_idup_with_info, WORLD, MPI_INFO_NULL, &made, &request);
    MAKES(Comm_create_from_group, group, "test", MPI_INFO_NULL, MPI_ERRORS_ARE_FATAL, &made);
#endif
    OK(MPI_Group_free(&group));
}
/* NOLINTEND(clang-analyzer-optin.mpi.MPI-Checker) */

int main(int argc, char **argv)
{
    (void)argc;
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(barriers_and_broadcasts),
        cmocka_unit_test(gathers_and_scatters),
        cmocka_unit_test(all_to_all),
        cmocka_unit_test(reductions),
        cmocka_unit_test(neighbourhoods),
        cmocka_unit_test(on_an_intercommunicator),
        cmocka_unit_test(the_making_of_communicators),
    };
    return RUN_JOB(argv, tests);
}
