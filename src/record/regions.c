#include "record/regions.h"

#include "common/array.h"
#include "common/compiler.h"

#include <sys/mman.h>
#include <sys/param.h>
#include <unistd.h>

/* From record.ld. */
extern HIDDEN char record_start[], record_end[];

static struct regions regions;

static void add_region(char *start, size_t size)
{
    regions.items[regions.count++] = (struct region){start, size};
    regions.size += size;
}

const struct regions *record_regions(void)
{
    if (regions.count == 0)
        add_region(record_start, (uintptr_t)record_end - (uintptr_t)record_start);
    return &regions;
}

void *record_add_table(size_t size)
{
    if (record_regions()->count == ARRAY_LENGTH(regions.items))
        return NULL;
    size = roundup(size, (size_t)getpagesize());
    char *start = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (start == MAP_FAILED)
        return NULL;
    add_region(start, size);
    return start;
}

size_t record_offset_of(const void *address)
{
    size_t before = 0;
    for (int i = 0; i < record_regions()->count; before += regions.items[i++].size) {
        size_t within = (uintptr_t)address - (uintptr_t)regions.items[i].start;
        if (within < regions.items[i].size)
            return before + within;
    }
    return 0;
}
