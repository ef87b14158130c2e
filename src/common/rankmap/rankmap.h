/* An ordered set of world ranks, in the smallest of four forms. A map never changes once it is
 * made, and translating takes no lock and allocates nothing. */
#ifndef PVARIUM_COMMON_RANKMAP_RANKMAP_H
#define PVARIUM_COMMON_RANKMAP_RANKMAP_H

#include "common/rankmap/constants.h"
#include "common/text.h"

enum rankmap_status {
    RANKMAP_OK,
    RANKMAP_DUPLICATE,
    RANKMAP_OUT_OF_RANGE,
    RANKMAP_NO_MEMORY
};

struct rankmap;

/* Each sets `*map`, to NULL on failure. A size of 0 makes the empty group. World ranks lie in
 * 0 .. INT_MAX - 1. */
enum rankmap_status rankmap_create_strided(int offset, int stride, int size, struct rankmap **map);

/* The subgroup of these ranks of `parent`. It holds world ranks, and so outlives its parent. */
enum rankmap_status rankmap_include(const struct rankmap *parent, int size, const int *ranks,
                                    struct rankmap **map);

void rankmap_destroy(struct rankmap *map);

int rankmap_size(const struct rankmap *map);
size_t rankmap_bytes(const struct rankmap *map);
enum rankmap_form rankmap_form(const struct rankmap *map);
const char *rankmap_form_name(enum rankmap_form form);

/* A non-member gives RANKMAP_UNDEFINED. A negative rank comes back as it is, so that MPI_PROC_NULL
 * passes through whatever its value on the MPI library. */
int rankmap_to_world(const struct rankmap *map, int rank);
int rankmap_from_world(const struct rankmap *map, int world_rank);
int rankmap_translate(const struct rankmap *from, int rank, const struct rankmap *to);

/* Writes the world ranks in order, as in "0-3,8,16-64:4,7-5:-1". */
void rankmap_print(const struct rankmap *map, struct text *text);

#endif
