/* Turns the items of a record into rows, whose keys mean the same on all ranks. */
#ifndef PVARIUM_PROFILE_ITEM_ROWS_H
#define PVARIUM_PROFILE_ITEM_ROWS_H

#include "profile/table.h"

/* Each reads as one cursor_bytes. The first has, from the innermost frame on: whether it is a
 * script's, its path, its name and its position. The second is empty for no communicator, and else
 * has its name, its size, and the function and the frames that made it. */
void item_put_frames(struct buffer *buffer, struct items items, uint32_t frame);
void item_put_comm(struct buffer *buffer, struct items items, uint32_t comm);

/* Those two, or nothing for the rest of a function. */
void item_put_site(struct buffer *buffer, struct items items, const struct usage_item *site);

/* Steps through the names of a region and its parents, each name once, and ends with an empty one
 * for the whole job. Begin with the region's reference in `next`. */
struct region_walk {
    struct items items;
    uint64_t next;
    const char *name;
};

bool region_walk_next(struct region_walk *walk);

/* How a module sees usage items. */
struct row_maker {
    enum item_kind kind;
    /* Encodes the row's name, and returns its group, or NULL for no row. */
    const char *(*name)(const struct usage_walk *walk, struct buffer *name);
    int (*cell)(const struct usage_walk *walk); /* by default its size class */
};

/* Encodes the table of one rank, with rows for the whole job and for each region. */
void item_rows_put(const struct row_maker *maker, struct items items, struct table_owner owner,
                   struct buffer *part, struct arena *arena);

#endif
