/* The rows of a table in the dump. Those of a region stand under the same key within that region.
 */
#ifndef PVARIUM_PROFILE_DUMP_ROWS_H
#define PVARIUM_PROFILE_DUMP_ROWS_H

#include "profile/dump/member.h"
#include "profile/profile.h"
#include "profile/table.h"

#include <jansson.h>

struct row_writer {
    const char *key;
    /* Adds the keys that name a row. Rows that come out alike are joined. */
    void (*name)(const struct profile *profile, const struct table_row *row, json_t *object);
    void (*add_figures)(const struct table_row *row, json_t *object);
};

/* `table` may be NULL. It adds the key KEY_complete too. */
void rows_write(const struct row_writer *writer, struct profile *profile, struct table *table,
                json_t *dump);

/* An `add_figures` for the calls, bytes and time, with their spread. */
void row_add_usage(const struct table_row *row, json_t *object);

/* The same with "sizes", for cells that have their size class in the bits of `mask`. */
void row_add_sizes(const struct table_row *row, int mask, json_t *object);

void row_add_ranks(const struct table_row *row, json_t *object);
void row_add_spread(const struct table_row *row, int figure, const char *key, json_t *object);

void json_set_count(json_t *object, const char *key, uint64_t count);
void json_set_seconds(json_t *object, const char *key, uint64_t nanoseconds);

/* What tells a row from the others of its list, for the caller to free. */
char *row_identity(const json_t *row);

/* The one with that "name", or NULL. */
json_t *rows_find(const json_t *rows, const char *name);

/* clang-format off */
extern const struct member spread_members[], size_members[];
#define ROW_MEMBERS MAY("rest", TRUTH), MAY("calls", AMOUNT), MAY("bytes", AMOUNT), \
    MAY("seconds", AMOUNT), MAY("longest_seconds", AMOUNT), MAY("ranks", RANKS), \
    MAY("rank_count", AMOUNT), {"spread", OBJECT, false, spread_members}, \
    {"sizes", OBJECTS, false, size_members}
/* Of a module: its key in the dump, and in each region. */
#define ROWS_SHAPE(key, members) {key, OBJECTS, false, members}, MAY(key "_complete", TRUTH), \
    {"regions", OBJECTS, false, (const struct member[]){{key, OBJECTS, false, members}, {0}}}
/* clang-format on */

#endif
