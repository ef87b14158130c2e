#include "common/arena.h"

#include "common/memory.h"

#include <setjmp.h>
#include <stdalign.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

enum {
    BLOCK_SIZE = 32 << 10
};

struct arena_block {
    struct arena_block *earlier;
    size_t size;
    alignas(max_align_t) char data[];
};

void arena_check(struct arena *arena, bool has_succeeded)
{
    if (!has_succeeded && arena->escape)
        longjmp(*arena->escape, 1);
    memory_check(has_succeeded);
}

void *arena_take(struct arena *arena, size_t size)
{
    size = roundup(size, alignof(max_align_t));
    if (!arena->latest || size > arena->latest->size - arena->used) {
        struct arena_block *block = malloc(sizeof *block + MAX(size, BLOCK_SIZE));
        arena_check(arena, block != NULL);
        *block = (struct arena_block){.earlier = arena->latest, .size = MAX(size, BLOCK_SIZE)};
        arena->latest = block;
        arena->used = 0;
    }
    arena->used += size;
    return memset(arena->latest->data + arena->used - size, 0, size);
}

struct bytes arena_copy(struct arena *arena, struct bytes bytes)
{
    if (bytes.size > 0)
        bytes.data = memcpy(arena_take(arena, bytes.size), bytes.data, bytes.size);
    return bytes;
}

const char *arena_copy_string(struct arena *arena, const char *string)
{
    return arena_copy(arena, (struct bytes){string, strlen(string) + 1}).data;
}

void *arena_grow(struct arena *arena, void *items, int count, size_t item_size)
{
    if ((count & (count - 1)) != 0)
        return items;
    void *grown = arena_take(arena, (count > 0 ? 2 * (size_t)count : 1) * item_size);
    return count > 0 ? memcpy(grown, items, (size_t)count * item_size) : grown;
}

void arena_clear(struct arena *arena)
{
    while (arena->latest) {
        struct arena_block *block = arena->latest;
        arena->latest = block->earlier;
        free(block);
    }
}
