/* PVARIUM_CALL_DEPTH. */
#ifndef PVARIUM_MODULES_SITES_DEPTH_H
#define PVARIUM_MODULES_SITES_DEPTH_H

#include "common/compiler.h"
#include "include/pvarium.h"

enum {
    MOST_CALL_DEPTH = 32
};

extern HIDDEN int call_depth;

static inline int sites_call_depth(void)
{
    return pvarium_load(&call_depth);
}

#endif
