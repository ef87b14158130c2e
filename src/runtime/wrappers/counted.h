/* The wrappers that count calls. */
#ifndef PVARIUM_RUNTIME_WRAPPERS_COUNTED_H
#define PVARIUM_RUNTIME_WRAPPERS_COUNTED_H

#include "runtime/wrappers/targets.h"

/* The wrapper that suits the present traffic mode, or NULL if there is none or none is needed. */
any_function *counted_wrapper(enum symbol symbol);

#endif
