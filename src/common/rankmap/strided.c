/* An offset and a stride. */
#include "common/rankmap/form.h"

static size_t measure(const struct rank_survey *shape)
{
    return shape->is_strided ? 0 : FORM_UNFIT;
}

static bool fill(struct rankmap *map, const struct rank_survey *shape, const int *world_ranks)
{
    map->offset = shape->size > 0 ? world_ranks[0] : 0;
    map->stride = shape->size > 1 ? world_ranks[1] - world_ranks[0] : 1;
    return map->stride != 0;
}

static int to_world(const struct rankmap *map, int rank)
{
    return map->offset + rank * map->stride;
}

static int from_world(const struct rankmap *map, int world_rank)
{
    int distance = world_rank - map->offset;
    int rank = map->stride > 1 || map->stride < 0 ? distance / map->stride : distance;
    return rank * map->stride == distance && rank >= 0 && rank < map->size ? rank
                                                                           : RANKMAP_UNDEFINED;
}

const struct form strided_form = {"strided", measure, fill, to_world, from_world};
