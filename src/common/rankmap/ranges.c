/* Runs of consecutive ranks, in the order of their world ranks, and then their indices in the order
 * of the group. Either direction is a binary search. */
#include "common/rankmap/form.h"

#include <stdlib.h>

struct run {
    int world_rank, rank, length;
};

static struct run *runs_of(const struct rankmap *map)
{
    return (struct run *)map->tables;
}

static int *group_order_of(const struct rankmap *map)
{
    return (int *)(runs_of(map) + map->runs);
}

static size_t measure(const struct rank_survey *shape)
{
    return (size_t)shape->runs * (sizeof(struct run) + sizeof(int));
}

static int compare_world_ranks(const void *left, const void *right)
{
    return ((const struct run *)left)->world_rank - ((const struct run *)right)->world_rank;
}

static int compare_ranks_at(const void *left, const void *right, void *runs)
{
    const struct run *all = runs;
    return all[*(const int *)left].rank - all[*(const int *)right].rank;
}

static bool fill(struct rankmap *map, const struct rank_survey *shape, const int *world_ranks)
{
    struct run *runs = runs_of(map);
    for (int rank = 0; rank < shape->size; rank++) {
        if (rank == 0 || world_ranks[rank] != world_ranks[rank - 1] + 1)
            runs[map->runs++] = (struct run){.world_rank = world_ranks[rank], .rank = rank};
        runs[map->runs - 1].length++;
    }
    qsort(runs, (size_t)map->runs, sizeof *runs, compare_world_ranks);

    int *order = group_order_of(map);
    for (int i = 0; i < map->runs; i++) {
        if (i > 0 && runs[i].world_rank - runs[i - 1].world_rank < runs[i - 1].length)
            return false;
        order[i] = i;
    }
    qsort_r(order, (size_t)map->runs, sizeof *order, compare_ranks_at, runs);
    return true;
}

static int to_world(const struct rankmap *map, int rank)
{
    const struct run *runs = runs_of(map);
    const int *found = group_order_of(map);
    for (int left = map->runs; left > 1; left -= left / 2)
        found += runs[found[left / 2]].rank <= rank ? left / 2 : 0;
    return runs[*found].world_rank + (rank - runs[*found].rank);
}

static int from_world(const struct rankmap *map, int world_rank)
{
    const struct run *found = runs_of(map);
    for (int left = map->runs; left > 1; left -= left / 2)
        found += found[left / 2].world_rank <= world_rank ? left / 2 : 0;
    int place = world_rank - found->world_rank;
    return place >= 0 && place < found->length ? found->rank + place : RANKMAP_UNDEFINED;
}

const struct form ranges_form = {"ranges", measure, fill, to_world, from_world};
