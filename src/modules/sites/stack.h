/* Finds the application's frames above an MPI call. */
#ifndef PVARIUM_MODULES_SITES_STACK_H
#define PVARIUM_MODULES_SITES_STACK_H

#include <stdint.h>

struct callers {
    uint32_t frame; /* the innermost frame_item, 0 for none, or ITEM_REST */
    /* A return address that always has those frames, or NULL. */
    const void *address;
};

/* `caller` is the wrapper's return address. */
struct callers stack_find_callers(const void *caller, const char *function, int depth);

#endif
