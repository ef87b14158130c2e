#include "record/pages.h"

#include "common/array.h"
#include "common/compiler.h"
#include "record/record.h"

#include <linux/futex.h>
#include <sys/mman.h>
#include <sys/param.h>
#include <sys/syscall.h>
#include <unistd.h>

/* From record.ld. */
extern HIDDEN char record_start[], record_end[];

static struct pages before_heap;
static struct extent heap;

static void add_extent(struct pages *pages, struct extent extent)
{
    pages->items[pages->count++] = extent;
    pages->size += extent.size;
    pages->used += extent.used;
}

static struct pages *pages_before_heap(void)
{
    size_t size = (uintptr_t)record_end - (uintptr_t)record_start;
    if (before_heap.count == 0)
        add_extent(&before_heap, (struct extent){record_start, size, size});
    return &before_heap;
}

struct pages record_pages(void)
{
    struct pages pages = *pages_before_heap();
    if (heap.start)
        add_extent(&pages, (struct extent){heap.start, heap.size, record_head.heap_used});
    return pages;
}

static struct extent map_extent(size_t size)
{
    size = roundup(size, (size_t)getpagesize());
    char *start = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    return (struct extent){start == MAP_FAILED ? NULL : start, size, size};
}

void *record_add_table(size_t size)
{
    if (pages_before_heap()->count == ARRAY_LENGTH(before_heap.items) - 1)
        return NULL;
    struct extent table = map_extent(size);
    if (table.start)
        add_extent(&before_heap, table);
    record_head.heap = before_heap.size;
    return table.start;
}

void *record_add_heap(size_t size)
{
    if (record_head.size == 0)
        heap = map_extent(size);
    record_head.heap = pages_before_heap()->size;
    return heap.start;
}

size_t record_offset_of(const void *address)
{
    size_t before = 0;
    for (int i = 0; i < pages_before_heap()->count; before += before_heap.items[i++].size) {
        size_t within = (uintptr_t)address - (uintptr_t)before_heap.items[i].start;
        if (within < before_heap.items[i].size)
            return before + within;
    }
    return 0;
}

/* It has the kernel add 0 to a word of each page. */
bool record_make_writable(char *start, size_t size)
{
    size_t page = (size_t)getpagesize();
    for (char *at = start - (uintptr_t)start % page; at < start + size; at += page)
        if (syscall(SYS_futex, &(int){0}, FUTEX_WAKE_OP_PRIVATE, 0, NULL, at,
                    FUTEX_OP(FUTEX_OP_ADD, 0, FUTEX_OP_CMP_EQ, 0)) < 0)
            return false;
    return true;
}
