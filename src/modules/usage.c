#include "modules/usage.h"
#include "include/pvarium.h"

struct usage_item *usage_find_rest(enum item_kind kind, struct usage_key key)
{
    struct usage_item model = {.key = key};
    model.key.place = ITEM_REST;
    struct usage_item *item = heap_intern(kind, &model, sizeof model, HEAP_FOR_RESTS);
    model.key.comm = model.key.region = ITEM_REST;
    return item ? item : heap_intern(kind, &model, sizeof model, HEAP_FOR_LAST_RESTS);
}

struct usage *usage_of_size(struct usage_item *item, unsigned size_class)
{
    const uint64_t key[2] = {heap_reference_of(item), size_class};
    struct size_item *size = heap_find(ITEM_SIZE, key);
    if (UNLIKELY(!size))
        size = heap_add(ITEM_SIZE, &(struct size_item){.of = key[0], .size_class = key[1]},
                        sizeof *size, HEAP_FOR_RESTS);
    return size ? &size->usage : &item->usage;
}

void usage_note_extremes(struct usage *usage, uint64_t bytes, uint64_t nanoseconds)
{
    uint64_t seen = pvarium_load(&usage->longest);
    while (seen < nanoseconds &&
           !__atomic_compare_exchange_n(&usage->longest, &seen, nanoseconds, true, __ATOMIC_RELAXED,
                                        __ATOMIC_RELAXED))
        continue;
    /* Where two threads race for this, either is good enough for an estimate. */
    seen = pvarium_load(&usage->shortest);
    if (seen == 0 || nanoseconds < seen) {
        pvarium_store(&usage->shortest, nanoseconds);
        pvarium_store(&usage->shortest_bytes, bytes);
    }
}

void usage_clear(enum item_kind kind)
{
    for (struct usage_walk walk = {.items = heap_items(), .kind = kind}; usage_walk_next(&walk);) {
        void *at = heap_at(heap_reference_of(walk.at));
        *(walk.size_class == SIZE_UNKNOWN ? &((struct usage_item *)at)->usage
                                          : &((struct size_item *)at)->usage) = (struct usage){0};
    }
}
