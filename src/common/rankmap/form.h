/* What a form of rank map has to provide. Private to this folder. */
#ifndef PVARIUM_COMMON_RANKMAP_FORM_H
#define PVARIUM_COMMON_RANKMAP_FORM_H

#include "common/rankmap/constants.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* What one pass over a list of world ranks tells. */
struct rank_survey {
    int size;
    int lowest, highest;
    int runs; /* of consecutive ranks */
    bool is_ascending, is_strided;
};

struct rankmap {
    enum rankmap_form form;
    int size;
    size_t bytes;
    int offset; /* the world rank of rank 0, if strided or a bitmap */
    union {
        int stride;
        int runs;
        int words;
        uint32_t slots;
    };
    uint64_t tables[];
};

#define FORM_UNFIT SIZE_MAX

struct form {
    const char *name;
    /* Of the tables, or FORM_UNFIT. */
    size_t (*measure)(const struct rank_survey *shape);
    /* Fills a zeroed map. Returns false if a rank occurs twice. */
    bool (*fill)(struct rankmap *map, const struct rank_survey *shape, const int *world_ranks);
    /* The first gets members only, and the second no negative rank. */
    int (*to_world)(const struct rankmap *map, int rank);
    int (*from_world)(const struct rankmap *map, int world_rank);
};

extern const struct form strided_form, ranges_form, bitmap_form, dense_form;

#endif
