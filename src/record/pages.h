/* The memory of this process's record. */
#ifndef PVARIUM_RECORD_PAGES_H
#define PVARIUM_RECORD_PAGES_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* In the order of the file. */
struct pages {
    struct extent {
        char *start;
        size_t size; /* in whole pages */
        size_t used; /* less than that only in the last */
    } items[8];
    int count;
    size_t size, used; /* of all */
};

struct pages record_pages(void);

/* These add zeroed memory before there is a file, or return NULL. The first is for a table whose
 * size follows the job. There is one heap, whose use the head tells. */
void *record_add_table(size_t size);
void *record_add_heap(size_t size);

/* Where an address lies in the record, or 0 if it is not in it or is in the heap. */
size_t record_offset_of(const void *address);

/* Has the kernel provide the pages. It reports a full disk, where a write would get SIGBUS. */
bool record_make_writable(char *start, size_t size);

/* Copies whole words, from the last to the first, while other threads or processes write them. */
static inline void record_copy_pages(const struct pages *from, char *to)
{
    uint64_t *word = (uint64_t *)(to + from->used);
    for (int i = from->count; i-- > 0;)
        for (size_t left = from->items[i].used / sizeof *word; left-- > 0;)
            __atomic_store_n(
                --word, __atomic_load_n((uint64_t *)from->items[i].start + left, __ATOMIC_ACQUIRE),
                __ATOMIC_RELAXED);
}

#endif
