/* Room for a task's elements, laid out as their datatype says. */
#ifndef PVARIUM_MODULES_COLLECTIVES_ALGORITHMS_SCRATCH_H
#define PVARIUM_MODULES_COLLECTIVES_ALGORITHMS_SCRATCH_H

#include "modules/collectives/algorithms/task.h"

#include <stdalign.h>
#include <stdlib.h>

enum {
    SCRATCH_ALIGNMENT = 16,
    SCRATCH_INNER_BYTES = 512
};

/* It points into itself, so it cannot be moved. */
struct scratch {
    void *buffer, *allocation;
    alignas(SCRATCH_ALIGNMENT) char inner[SCRATCH_INNER_BYTES];
};

/* Sets `buffer`, or returns false when out of memory. */
bool scratch_reserve(struct scratch *scratch, const struct element *element, MPI_Count count);

static inline void scratch_release(struct scratch *scratch)
{
    if (scratch->allocation)
        free(scratch->allocation);
}

#endif
