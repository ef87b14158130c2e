/* Decodes what buffer.h has encoded, from bytes that may be damaged. After a fault every function
 * gives zero or an empty text, so one check at the end covers all. Results point into the bytes. */
#ifndef PVARIUM_COMMON_CURSOR_H
#define PVARIUM_COMMON_CURSOR_H

#include "common/buffer.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

struct cursor {
    struct bytes rest;
    bool has_failed;
};

static inline struct cursor cursor_over(struct bytes bytes)
{
    return (struct cursor){.rest = bytes};
}

static inline bool cursor_has_more(const struct cursor *cursor)
{
    return cursor->rest.size > 0;
}

/* Marks the bytes as damaged unless the condition holds, and returns whether they are sound. */
static inline bool cursor_require(struct cursor *cursor, bool condition)
{
    if (!condition)
        *cursor = (struct cursor){.has_failed = true};
    return !cursor->has_failed;
}

/* The next `size` bytes, copied or in place. */
void cursor_copy(struct cursor *cursor, void *data, size_t size);
struct bytes cursor_take(struct cursor *cursor, size_t size);

uint64_t cursor_number(struct cursor *cursor);
int cursor_int(struct cursor *cursor);

/* It must be from 0 to `end` - 1. */
int cursor_below(struct cursor *cursor, int end);

/* The length of a list that follows, whose items take at least a byte each. */
int cursor_count(struct cursor *cursor);

double cursor_double(struct cursor *cursor);
const char *cursor_string(struct cursor *cursor);
struct bytes cursor_bytes(struct cursor *cursor);

/* Adds the bytes of buffer_put_ranges to a set. False if they are damaged, or for lack of memory.
 */
bool cursor_add_ranges(struct bytes ranges, int end, struct rangeset *set);

/* One range of a cursor over the bytes of buffer_put_ranges. Its members must lie below `end`. */
struct range cursor_range(struct cursor *cursor, int end);

#endif
