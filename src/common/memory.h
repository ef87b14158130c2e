/* For the commands only: what runs inside a job must survive a lack of memory. */
#ifndef PVARIUM_COMMON_MEMORY_H
#define PVARIUM_COMMON_MEMORY_H

#include "common/log.h"

#include <stdbool.h>
#include <stdlib.h>

/* Each exits if an allocation has failed. */
static inline void memory_check(bool has_succeeded)
{
    if (has_succeeded)
        return;
    log_message("out of memory");
    exit(EXIT_FAILURE);
}

static inline void *memory_require(void *pointer)
{
    memory_check(pointer != NULL);
    return pointer;
}

/* Zeroed, and not NULL even for no items. */
static inline void *memory_array(size_t count, size_t item_size)
{
    return memory_require(calloc(count + 1, item_size));
}

#endif
