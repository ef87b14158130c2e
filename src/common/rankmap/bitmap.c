/* One bit for each world rank from the lowest to the highest, and then the number of members before
 * each word. It cannot hold an order, so it is for ascending sets. */
#include "common/rankmap/form.h"

enum {
    WORD_BITS = 64
};

static int *members_before(const struct rankmap *map)
{
    return (int *)(map->tables + map->words);
}

static int words_for(const struct rank_survey *shape)
{
    return (shape->highest - shape->lowest) / WORD_BITS + 1;
}

static size_t measure(const struct rank_survey *shape)
{
    return shape->is_ascending ? (size_t)words_for(shape) * (sizeof(uint64_t) + sizeof(int))
                               : FORM_UNFIT;
}

static bool fill(struct rankmap *map, const struct rank_survey *shape, const int *world_ranks)
{
    map->offset = shape->lowest;
    map->words = words_for(shape);
    for (int rank = 0; rank < shape->size; rank++) {
        int bit = world_ranks[rank] - map->offset;
        map->tables[bit / WORD_BITS] |= UINT64_C(1) << bit % WORD_BITS;
    }
    int *before = members_before(map);
    for (int word = 1; word < map->words; word++)
        before[word] = before[word - 1] + __builtin_popcountll(map->tables[word - 1]);
    return true;
}

static int to_world(const struct rankmap *map, int rank)
{
    const int *before = members_before(map);
    int word = 0;
    for (int left = map->words; left > 1; left -= left / 2)
        word += before[word + left / 2] <= rank ? left / 2 : 0;
    uint64_t bits = map->tables[word];
    for (int earlier = before[word]; earlier < rank; earlier++)
        bits &= bits - 1;
    return map->offset + word * WORD_BITS + __builtin_ctzll(bits);
}

static int from_world(const struct rankmap *map, int world_rank)
{
    int bit = world_rank - map->offset, word = bit / WORD_BITS;
    if (bit < 0 || word >= map->words)
        return RANKMAP_UNDEFINED;
    uint64_t own = UINT64_C(1) << bit % WORD_BITS;
    if (!(map->tables[word] & own))
        return RANKMAP_UNDEFINED;
    return members_before(map)[word] + __builtin_popcountll(map->tables[word] & (own - 1));
}

const struct form bitmap_form = {"bitmap", measure, fill, to_world, from_world};
