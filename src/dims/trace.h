#ifndef PVARIUM_DIMS_TRACE_H
#define PVARIUM_DIMS_TRACE_H

#include <stdint.h>

/* Writes "pvarium[RANK]: dims NODES: WHAT: 9 x 8", turning ascending values round. */
__attribute__((cold)) void dims_trace(uint32_t nodes, const char *what, const uint32_t *values,
                                      int count);

#endif
