/* Rows of figures that merge by their key, such as call sites. A table is bounded: its lightest
 * rows give way, and their figures go to the rest of their group. */
#ifndef PVARIUM_PROFILE_TABLE_H
#define PVARIUM_PROFILE_TABLE_H

#include "profile/holders.h"
#include "record/items.h"

/* A row's weight is its time. A table may give the others another meaning. */
enum {
    FIGURE_CALLS,
    FIGURE_BYTES,
    FIGURE_TIME,
    FIGURE_LONGEST,
    FIGURES
};

struct table_key {
    const char *region; /* empty for the whole job */
    const char *group;
    struct bytes name; /* empty for the rest */
};

struct table_row {
    struct table_key key;
    struct figure {
        uint64_t sum, min, max;
        int min_rank, max_rank;
    } figures[FIGURES];
    struct holders holders;

    /* Each rank's own, while there are few. */
    struct rank_figures {
        int rank;
        uint64_t of[FIGURES];
    } * ranks;
    int rank_count;

    /* A breakdown, such as by size. */
    struct table_cell {
        int id;
        struct usage usage;
    } * cells;
    int cell_count;

    int next; /* with the same hash, plus 1 */
};

/* Zeroed is empty. */
struct table {
    struct table_row *rows;
    int count;
    int *buckets;
    int ranks_listed;
    bool is_cut;
};

/* Adds it if it is new. It stays in place until the next is added. */
struct table_row *table_row_for(struct table *table, struct table_key key, struct arena *arena);

void table_row_add_cell(struct table_row *row, int id, struct usage usage, struct arena *arena);

/* Of a cell that may not be there. */
struct usage table_row_cell(const struct table_row *row, int id);

struct table_owner {
    int rank, job_size;
};

/* For the table of one rank, in which only the sums are set. */
void table_put_of_rank(struct table *table, struct table_owner owner, struct buffer *buffer,
                       struct arena *arena);

/* These fit a module_merge. */
void table_merge(void *table, struct cursor *later, struct arena *arena);
void table_put(const void *table, struct buffer *buffer);

/* Whether its spread would stay exact if it were joined with another of which that is true. */
static inline bool table_row_can_join(const struct table_row *row)
{
    return row->rank_count == row->holders.count;
}

/* For two keys that have turned out to mean the same. */
void table_row_join(struct table_row *row, const struct table_row *other, struct arena *arena);

/* The heaviest first. No row can be added afterwards. */
void table_sort(struct table *table);

#endif
