/* Finds and adds the items of this rank's record. Finding takes no lock. All of it is thread-safe.
 */
#ifndef PVARIUM_RECORD_HEAP_H
#define PVARIUM_RECORD_HEAP_H

#include "common/compiler.h"
#include "common/hash.h"
#include "record/items.h"

#include <stdatomic.h>
#include <stdbool.h>

enum {
    HEAP_BUCKETS = 2048,
    HEAP_DEFAULT_KIB = 1024,
    HEAP_LEAST_KIB = 128,
    HEAP_MOST_KIB = 32768 /* a reference has 22 bits in an activity */
};

/* How full the heap may be for an item to be added. */
enum heap_share {
    HEAP_FOR_NAMES,     /* regions and files, of which a program may have any number */
    HEAP_FOR_SITES,     /* call sites */
    HEAP_FOR_RESTS,     /* the rest of each function, by communicator and region */
    HEAP_FOR_LAST_RESTS /* the rest of each function, for which there is always room */
};

struct heap {
    uint64_t *words;
    int kib; /* a cvar */
    _Atomic uint32_t buckets[HEAP_BUCKETS];
};

/* Written by heap.c alone. */
extern HIDDEN struct heap heap;

/* Returns whether there is a heap. It may be called again. */
bool heap_open(void);

struct items heap_items(void);

static inline void *heap_at(uint32_t reference)
{
    return heap.words + reference;
}

/* ITEM_REST for NULL. */
static inline uint32_t heap_reference_of(const void *item)
{
    return item ? (uint32_t)((const uint64_t *)item - heap.words) : ITEM_REST;
}

ALWAYS_INLINE _Atomic uint32_t *heap_bucket_of(const uint64_t key[2])
{
    return &heap.buckets[hash_mix(hash_mix(HASH_START, key[0]), key[1]) % HEAP_BUCKETS];
}

/* NULL if there is none. */
ALWAYS_INLINE void *heap_find(enum item_kind kind, const void *key)
{
    uint64_t wanted[2];
    memcpy(wanted, key, sizeof wanted);
    for (uint32_t next = atomic_load_explicit(heap_bucket_of(wanted), memory_order_acquire);
         next;) {
        struct item_head *head = heap_at(next);
        if (memcmp(head + 1, wanted, sizeof wanted) == 0 && head->kind == kind)
            return head;
        next = head->next;
    }
    return NULL;
}

/* Copies an item in, unless one has its key. NULL if there is no room. */
void *heap_add(enum item_kind kind, const void *model, size_t size, enum heap_share share);

ALWAYS_INLINE void *heap_intern(enum item_kind kind, const void *model, size_t size,
                                enum heap_share share)
{
    void *item = heap_find(kind, (const struct item_head *)model + 1);
    return item ? item : heap_add(kind, model, size, share);
}

bool heap_has_room(size_t size, enum heap_share share);
uint32_t heap_count(enum item_kind kind);

/* The reference to a copy of up to PATH_MAX bytes, or ITEM_REST. */
uint32_t heap_text(const char *text, enum heap_share share);

#endif
