#include "mpi/members.h"
#include "record/record.h"

#include "common/log.h"
#include "include/pvarium.h"
#include "mpi/world.h"

#include <stdlib.h>

_Static_assert((int)RANKMAP_UNDEFINED == (int)MPI_UNDEFINED,
               "rank maps speak the MPI library's language");

IN_RECORD struct rankmap_totals rankmap_totals;

static bool map_world_ranks(int size, const int *world_ranks, struct rankmap **map)
{
    struct rankmap *everyone;
    bool ok = rankmap_create_strided(0, 1, INT_MAX, &everyone) == RANKMAP_OK &&
              rankmap_include(everyone, size, world_ranks, map) == RANKMAP_OK;
    rankmap_destroy(everyone);
    return ok;
}

static bool translate(MPI_Group group, MPI_Group world, struct members *members)
{
    int size;
    pmpi.Group_size(group, &size);
    pmpi.Group_size(world, &members->world_size);
    /* Open MPI's translation takes quadratic time, but its duplicates share their group. */
    if (group == world)
        return rankmap_create_strided(0, 1, size, &members->map) == RANKMAP_OK;

    int *ranks = calloc(2 * (size_t)size + 1, sizeof *ranks);
    if (!ranks)
        return false;
    int *world_ranks = ranks + size;
    for (int rank = 0; rank < size; rank++)
        ranks[rank] = rank;
    bool ok = pmpi.Group_translate_ranks(group, size, ranks, world, world_ranks) == MPI_SUCCESS;
    for (int rank = 0; rank < size; rank++)
        if (world_ranks[rank] == MPI_UNDEFINED)
            world_ranks[rank] = members->world_size + members->outsiders++;
    if (members->outsiders > 0)
        world_note_outsiders();
    ok = ok && map_world_ranks(size, world_ranks, &members->map);
    free(ranks);
    return ok;
}

static void add_to_totals(const struct rankmap *map, int64_t maps)
{
    pvarium_add(&rankmap_totals.maps[rankmap_form(map)], (uint64_t)maps);
    pvarium_add(&rankmap_totals.bytes, (uint64_t)maps * rankmap_bytes(map));
}

bool members_create(MPI_Group group, struct members *members)
{
    *members = (struct members){0};
    MPI_Group world;
    bool ok = world_borrow(&world);
    if (ok) {
        ok = translate(group, world, members);
        world_give_back(world);
    }
    pmpi.Group_free(&group);
    if (ok)
        add_to_totals(members->map, 1);
    else
        LOG_FIRST_TIME("cannot map a group to world ranks: its peers go uncounted");
    return ok;
}

void members_clear(struct members *members)
{
    if (members->map)
        add_to_totals(members->map, -1);
    rankmap_destroy(members->map);
    free(members->process_of_thread);
}

void members_make_threads(struct members *members, const int *threads_of)
{
    int processes = rankmap_size(members->map);
    size_t total = 0;
    for (int process = 0; threads_of && process < processes; process++)
        total += (size_t)threads_of[process];
    members->are_threads = true;
    members->process_of_thread = calloc(total + 1, sizeof(int));
    for (int process = 0; threads_of && members->process_of_thread && process < processes;
         process++)
        for (int i = 0; i < threads_of[process]; i++)
            members->process_of_thread[members->threads++] = process;
}

bool members_print(const struct members *members, struct text *text)
{
    if (members->outsiders == 0) {
        rankmap_print(members->map, text);
        return true;
    }
    int size = rankmap_size(members->map), insiders = 0;
    int *world_ranks = calloc((size_t)size, sizeof *world_ranks);
    for (int rank = 0; world_ranks && rank < size; rank++)
        if (members_world_rank(members, rank) != MEMBER_OUTSIDE)
            world_ranks[insiders++] = members_world_rank(members, rank);
    struct rankmap *map = NULL;
    bool ok = world_ranks && map_world_ranks(insiders, world_ranks, &map);
    if (ok)
        rankmap_print(map, text);
    rankmap_destroy(map);
    free(world_ranks);
    return ok;
}
