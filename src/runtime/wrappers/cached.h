/* The wrappers of profiled calls that the cache of sites knows. */
#ifndef PVARIUM_RUNTIME_WRAPPERS_CACHED_H
#define PVARIUM_RUNTIME_WRAPPERS_CACHED_H

#include "runtime/wrappers/targets.h"

/* That for the present mode, or NULL if the general one has to do. */
any_function *cached_wrapper(enum symbol symbol);

#endif
