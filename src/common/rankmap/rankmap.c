#include "common/rankmap/rankmap.h"

#include "common/rankmap/form.h"

#include <limits.h>
#include <stdlib.h>
#include <sys/param.h>

static const struct form *const forms[RANKMAP_FORMS] = {[RANKMAP_STRIDED] = &strided_form,
                                                        [RANKMAP_RANGES] = &ranges_form,
                                                        [RANKMAP_BITMAP] = &bitmap_form,
                                                        [RANKMAP_DENSE] = &dense_form};

static struct rankmap *allocate(enum rankmap_form form, int size, size_t table_bytes)
{
    struct rankmap *map = calloc(1, sizeof *map + table_bytes);
    if (map)
        *map = (struct rankmap){.form = form, .size = size, .bytes = sizeof *map + table_bytes};
    return map;
}

enum rankmap_status rankmap_create_strided(int offset, int stride, int size, struct rankmap **map)
{
    *map = NULL;
    long long last = offset + (long long)stride * ((long long)size - 1);
    if (size < 0 || (size > 0 && (MIN(offset, last) < 0 || MAX(offset, last) >= INT_MAX)))
        return RANKMAP_OUT_OF_RANGE;
    if (size > 1 && stride == 0)
        return RANKMAP_DUPLICATE;
    *map = allocate(RANKMAP_STRIDED, size, 0);
    if (!*map)
        return RANKMAP_NO_MEMORY;
    (*map)->offset = size > 0 ? offset : 0;
    (*map)->stride = size > 1 ? stride : 1;
    return RANKMAP_OK;
}

static struct rank_survey shape_of(int size, const int *world_ranks)
{
    struct rank_survey shape = {.size = size, .is_ascending = true, .is_strided = true};
    if (size == 0)
        return shape;
    shape.lowest = shape.highest = world_ranks[0];
    shape.runs = 1;
    for (int rank = 1; rank < size; rank++) {
        int step = world_ranks[rank] - world_ranks[rank - 1];
        shape.lowest = MIN(shape.lowest, world_ranks[rank]);
        shape.highest = MAX(shape.highest, world_ranks[rank]);
        shape.runs += step != 1;
        shape.is_ascending = shape.is_ascending && step > 0;
        shape.is_strided = shape.is_strided && step == world_ranks[1] - world_ranks[0];
    }
    return shape;
}

static enum rankmap_status create_smallest(int size, const int *world_ranks, struct rankmap **map)
{
    struct rank_survey shape = shape_of(size, world_ranks);
    enum rankmap_form best = RANKMAP_STRIDED;
    for (enum rankmap_form form = best + 1; form < RANKMAP_FORMS; form++)
        if (forms[form]->measure(&shape) < forms[best]->measure(&shape))
            best = form;

    struct rankmap *created = allocate(best, size, forms[best]->measure(&shape));
    if (!created)
        return RANKMAP_NO_MEMORY;
    if (!forms[best]->fill(created, &shape, world_ranks)) {
        free(created);
        return RANKMAP_DUPLICATE;
    }
    *map = created;
    return RANKMAP_OK;
}

enum rankmap_status rankmap_include(const struct rankmap *parent, int size, const int *ranks,
                                    struct rankmap **map)
{
    *map = NULL;
    if (size < 0)
        return RANKMAP_OUT_OF_RANGE;
    int *world_ranks = calloc((size_t)size + 1, sizeof *world_ranks);
    enum rankmap_status status = world_ranks ? RANKMAP_OK : RANKMAP_NO_MEMORY;
    for (int i = 0; status == RANKMAP_OK && i < size; i++) {
        world_ranks[i] = rankmap_to_world(parent, ranks[i]);
        if (world_ranks[i] < 0)
            status = RANKMAP_OUT_OF_RANGE;
    }
    if (status == RANKMAP_OK)
        status = create_smallest(size, world_ranks, map);
    free(world_ranks);
    return status;
}

void rankmap_destroy(struct rankmap *map)
{
    free(map);
}

int rankmap_size(const struct rankmap *map)
{
    return map->size;
}

size_t rankmap_bytes(const struct rankmap *map)
{
    return map->bytes;
}

enum rankmap_form rankmap_form(const struct rankmap *map)
{
    return map->form;
}

const char *rankmap_form_name(enum rankmap_form form)
{
    return forms[form]->name;
}

int rankmap_to_world(const struct rankmap *map, int rank)
{
    if (rank < 0)
        return rank;
    return rank < map->size ? forms[map->form]->to_world(map, rank) : RANKMAP_UNDEFINED;
}

int rankmap_from_world(const struct rankmap *map, int world_rank)
{
    return world_rank < 0 ? world_rank : forms[map->form]->from_world(map, world_rank);
}

int rankmap_translate(const struct rankmap *from, int rank, const struct rankmap *to)
{
    return rankmap_from_world(to, rankmap_to_world(from, rank));
}

static int step_after(const struct rankmap *map, int rank)
{
    return rankmap_to_world(map, rank + 1) - rankmap_to_world(map, rank);
}

/* The last rank of the item that begins at `first`. Two ranks are a range only if consecutive. */
static int end_of_item(const struct rankmap *map, int first, int step)
{
    int last = map->form == RANKMAP_STRIDED ? map->size - 1 : first;
    while (last + 1 < map->size && step_after(map, last) == step)
        last++;
    return last - first == 1 && step != 1 ? first : last;
}

void rankmap_print(const struct rankmap *map, struct text *text)
{
    for (int first = 0, last; first < map->size; first = last + 1) {
        int step = first + 1 < map->size ? step_after(map, first) : 1;
        last = end_of_item(map, first, step);
        text_append(text, "%s%d", first > 0 ? "," : "", rankmap_to_world(map, first));
        if (last > first)
            text_append(text, "-%d", rankmap_to_world(map, last));
        if (last > first && step != 1)
            text_append(text, ":%d", step);
    }
}
