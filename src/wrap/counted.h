/* The wrappers that count calls. */
#ifndef PVARIUM_WRAP_COUNTED_H
#define PVARIUM_WRAP_COUNTED_H

#include "wrap/routes.h"

/* The wrapper that suits the present traffic mode, or NULL if there is none or none is needed. */
any_function *counted_wrapper(enum symbol symbol);

#endif
