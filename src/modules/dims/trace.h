#ifndef PVARIUM_MODULES_DIMS_TRACE_H
#define PVARIUM_MODULES_DIMS_TRACE_H

#include "modules/dims/variables.h"

#include <stdint.h>

__attribute__((cold)) void dims_write_trace(uint32_t nodes, const char *what,
                                            const uint32_t *values, int count);

/* If verbose, writes "pvarium[RANK]: dims NODES: WHAT: 9 x 8", turning ascending values round. */
static inline void dims_trace(uint32_t nodes, const char *what, const uint32_t *values, int count)
{
    if (pvarium_load(&dims_variables.verbose))
        dims_write_trace(nodes, what, values, count);
}

#endif
