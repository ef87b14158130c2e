/* Memory that is freed all at once, and whose users need not check for a failure. */
#ifndef PVARIUM_COMMON_ARENA_H
#define PVARIUM_COMMON_ARENA_H

#include "common/buffer.h"

#include <setjmp.h>
#include <stdbool.h>
#include <stddef.h>

/* Zeroed is empty. A lack of memory jumps to `escape`, and without one it ends the program. */
struct arena {
    struct arena_block *latest;
    size_t used; /* of the latest block */
    jmp_buf *escape;
};

/* Zeroed memory. */
void *arena_take(struct arena *arena, size_t size);

struct bytes arena_copy(struct arena *arena, struct bytes bytes);
const char *arena_copy_string(struct arena *arena, const char *string);

/* As array_grow. */
void *arena_grow(struct arena *arena, void *items, int count, size_t item_size);

/* Adds an item to an array with its count, and gives the address of that item. */
#define ARENA_APPEND(arena, items, count)                                                          \
    ((items) = arena_grow(arena, items, count, sizeof(__typeof__(*(items)))), &(items)[(count)++])

/* For memory from elsewhere: a false condition counts as a lack. */
void arena_check(struct arena *arena, bool has_succeeded);

void arena_clear(struct arena *arena);

#endif
