/* The MPI functions that pvarium takes over, under their guards. */
#ifndef PVARIUM_RUNTIME_WRAPPERS_SERVED_H
#define PVARIUM_RUNTIME_WRAPPERS_SERVED_H

#include "runtime/wrappers/targets.h"

/* NULL for the others. */
extern any_function *const served_functions[SYMBOL_COUNT];

#endif
