/* Counts into the usage items of the record's heap, for the modules that keep any. */
#ifndef PVARIUM_MODULES_USAGE_H
#define PVARIUM_MODULES_USAGE_H

#include "common/compiler.h"
#include "record/heap.h"

/* Where there is no room for it, the calls go to the rest of their function. NULL only if the disk
 * under the record is full. */
struct usage_item *usage_find_rest(enum item_kind kind, struct usage_key key);

ALWAYS_INLINE struct usage_item *usage_find(enum item_kind kind, struct usage_key key,
                                            enum heap_share share)
{
    struct usage_item *item = heap_find(kind, &key);
    if (!item && key.place != ITEM_REST)
        item = heap_add(kind, &(struct usage_item){.key = key}, sizeof *item, share);
    return item ? item : usage_find_rest(kind, key);
}

ALWAYS_INLINE struct usage_item *usage_item_of(struct usage *usage)
{
    return (struct usage_item *)((char *)usage - offsetof(struct usage_item, usage));
}

/* Where there is no room for the size, it is the item's own. */
struct usage *usage_of_size(struct usage_item *item, unsigned size_class);

void usage_note_extremes(struct usage *usage, uint64_t bytes, uint64_t nanoseconds);

/* For a recording that begins anew, when MPI_Init follows a session. */
void usage_clear(enum item_kind kind);

#endif
