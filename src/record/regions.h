/* The memory of this process's record. */
#ifndef PVARIUM_RECORD_REGIONS_H
#define PVARIUM_RECORD_REGIONS_H

#include <stddef.h>
#include <stdint.h>

/* In whole pages, and in the order of the file. */
struct regions {
    struct region {
        char *start;
        size_t size;
    } items[8];
    int count;
    size_t size; /* of all */
};

const struct regions *record_regions(void);

/* Adds zeroed memory for a table whose size follows the job, before there is a file. NULL if there
 * is no room. */
void *record_add_table(size_t size);

/* Where an address lies in the record, or 0 if it is not in it. */
size_t record_offset_of(const void *address);

/* Copies whole words, from the last to the first, while other threads or processes write them. */
static inline void record_copy_regions(const struct regions *from, char *to)
{
    uint64_t *word = (uint64_t *)(to + from->size);
    for (int i = from->count; i-- > 0;)
        for (size_t left = from->items[i].size / sizeof *word; left-- > 0;)
            __atomic_store_n(
                --word, __atomic_load_n((uint64_t *)from->items[i].start + left, __ATOMIC_ACQUIRE),
                __ATOMIC_RELAXED);
}

#endif
