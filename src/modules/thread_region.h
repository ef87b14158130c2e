/* The region that this thread is in. The module of regions sets it, and others count by it. */
#ifndef PVARIUM_MODULES_THREAD_REGION_H
#define PVARIUM_MODULES_THREAD_REGION_H

#include "common/compiler.h"

#include <stdint.h>

/* Added to an address, it gives a sum that no other pair has, and another hash. */
#define REGION_KEY_STEP ((UINT64_C(1) << 52) + 1021)

struct thread_region {
    uint64_t key;  /* its index plus 1, times REGION_KEY_STEP, or 0 */
    uint32_t item; /* or 0 */
};

extern HIDDEN SIGNAL_SAFE_THREAD_LOCAL struct thread_region thread_region;

#endif
