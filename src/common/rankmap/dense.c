/* The list itself, and then a hash table, half full, that leads back from a world rank. A slot
 * holds a rank plus 1, or 0 if it is free. */
#include "common/rankmap/form.h"

static int *world_ranks_of(const struct rankmap *map)
{
    return (int *)map->tables;
}

/* The one that holds this world rank, or else the free one where it belongs. */
static int *slot_for(const struct rankmap *map, int world_rank)
{
    /* Mixed twice: under one product, ranks at certain strides would pile up. */
    uint64_t mixed = (uint64_t)world_rank * 0x9e3779b97f4a7c15U;
    mixed = (mixed ^ mixed >> 32) * 0x9e3779b97f4a7c15U;
    int *listed = world_ranks_of(map), *slots = listed + map->size;
    size_t index = (size_t)((mixed >> 32) * map->slots >> 32);
    while (slots[index] != 0 && listed[slots[index] - 1] != world_rank)
        index = index + 1 < map->slots ? index + 1 : 0;
    return &slots[index];
}

static size_t measure(const struct rank_survey *shape)
{
    return 3 * (size_t)shape->size * sizeof(int);
}

static bool fill(struct rankmap *map, const struct rank_survey *shape, const int *world_ranks)
{
    map->slots = 2 * (uint32_t)shape->size;
    for (int rank = 0; rank < shape->size; rank++) {
        int *slot = slot_for(map, world_ranks[rank]);
        if (*slot != 0)
            return false;
        *slot = rank + 1;
        world_ranks_of(map)[rank] = world_ranks[rank];
    }
    return true;
}

static int to_world(const struct rankmap *map, int rank)
{
    return world_ranks_of(map)[rank];
}

static int from_world(const struct rankmap *map, int world_rank)
{
    int held = *slot_for(map, world_rank);
    return held != 0 ? held - 1 : RANKMAP_UNDEFINED;
}

const struct form dense_form = {"dense", measure, fill, to_world, from_world};
