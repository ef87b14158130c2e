/* The ranks that have something in common. A bounded list keeps only its first few ranges, so that
 * its size does not follow the job's, but the count stays exact. */
#ifndef PVARIUM_PROFILE_HOLDERS_H
#define PVARIUM_PROFILE_HOLDERS_H

#include "common/arena.h"
#include "common/cursor.h"

#include <stdbool.h>

enum {
    HOLDERS_MOST_RANGES = 16
};

/* Zeroed is empty. Its ranges are an arena's. */
struct holders {
    struct rangeset ranks;
    int count;
};

/* A view of `ranks`. */
static inline struct holders holders_in(struct range *ranks)
{
    return (struct holders){{ranks, 1}, ranks->last - ranks->first + 1};
}

/* The two have no rank in common. */
void holders_add(struct holders *holders, const struct holders *others, bool is_bounded,
                 struct arena *arena);

void holders_put(struct buffer *buffer, const struct holders *holders);
struct holders holders_take(struct cursor *cursor, struct arena *arena);

#endif
