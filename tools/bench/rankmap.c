/* Times translation in both directions: rank maps beside the MPI library's
 * MPI_Group_translate_ranks, on the ranks of this job, and then rank maps alone at a million ranks.
 */
#include "common/rankmap/rankmap.h"

#include "common/array.h"
#include "common/clock.h"

#include <mpi.h>
#include <stdio.h>
#include <sys/param.h>

enum {
    MILLION = 1000000,
    ROUNDS = 20,
    QUERIES = 20000
};

/* Each gives the world rank of a member of a group that has half of the world. */
static int odd_ranks_backwards(int rank, int size)
{
    return 2 * (size - rank) - 1;
}

static int four_blocks_backwards(int rank, int size)
{
    int block = size / 4;
    return 2 * block * (3 - rank / block) + rank % block;
}

static int uneven_steps(int rank, int size)
{
    (void)size;
    return 2 * rank + (rank % 3 == 0);
}

static int shuffled(int rank, int size)
{
    return 2 * (int)((long long)rank * 7919 % size);
}

static int (*const shapes[])(int rank, int size) = {odd_ranks_backwards, four_blocks_backwards,
                                                    uneven_steps, shuffled};

struct side {
    const struct rankmap *map;
    MPI_Group group;
};

/* The best nanoseconds for one rank. The MPI library gets them all in one call. */
static double time_translation(struct side from, struct side to, bool by_mpi)
{
    static int ranks[QUERIES], results[QUERIES];
    unsigned short seed[3] = {1, 2, 3};
    for (int i = 0; i < QUERIES; i++)
        ranks[i] = (int)(nrand48(seed) % rankmap_size(from.map));
    uint64_t best = UINT64_MAX;
    for (int round = 0; round < ROUNDS; round++) {
        uint64_t began = clock_nanoseconds();
        if (by_mpi)
            MPI_Group_translate_ranks(from.group, QUERIES, ranks, to.group, results);
        for (int i = 0; !by_mpi && i < QUERIES; i++)
            results[i] = rankmap_translate(from.map, ranks[i], to.map);
        uint64_t time = clock_nanoseconds() - began;
        best = MIN(best, time);
    }
    return (double)best / QUERIES;
}

static void print_row(struct side group, struct side world, bool with_mpi)
{
    printf("%-8s %9d %9zu", rankmap_form_name(rankmap_form(group.map)), rankmap_size(group.map),
           rankmap_bytes(group.map));
    for (int back = 0; back < 2; back++) {
        struct side from = back ? world : group, to = back ? group : world;
        printf(" %10.1f", time_translation(from, to, false));
        if (with_mpi)
            printf(" %8.1f", time_translation(from, to, true));
        else
            printf(" %8s", "-");
    }
    putchar('\n');
}

static void compare(int size, bool with_mpi)
{
    static int members[MILLION];
    struct rankmap *world, *map;
    MPI_Group world_group, group = MPI_GROUP_NULL;
    MPI_Comm_group(MPI_COMM_WORLD, &world_group);
    rankmap_create_strided(0, 1, 2 * size, &world);
    for (int i = 0; i < ARRAY_LENGTH(shapes); i++) {
        for (int rank = 0; rank < size; rank++)
            members[rank] = shapes[i](rank, size);
        if (rankmap_include(world, size, members, &map) != RANKMAP_OK)
            MPI_Abort(MPI_COMM_WORLD, 1);
        if (with_mpi)
            MPI_Group_incl(world_group, size, members, &group);
        print_row((struct side){map, group}, (struct side){world, world_group}, with_mpi);
        rankmap_destroy(map);
    }
    rankmap_destroy(world);
}

int main(void)
{
    int rank, size, is_over = false;
    MPI_Init(NULL, NULL);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Comm_size(MPI_COMM_WORLD, &size);
    if (rank == 0) {
        printf("%-8s %9s %9s %10s %8s %10s %8s\n", "form", "ranks", "bytes", "to world", "MPI",
               "from world", "MPI");
        compare(size / 8 * 4, true);
        compare(MILLION, false);
    }
    /* The others sleep, to leave rank 0 its core. */
    MPI_Request barrier;
    MPI_Ibarrier(MPI_COMM_WORLD, &barrier);
    while (MPI_Test(&barrier, &is_over, MPI_STATUS_IGNORE) == MPI_SUCCESS && !is_over)
        nanosleep(&(struct timespec){.tv_nsec = 50000000}, NULL);
    return MPI_Finalize();
}
