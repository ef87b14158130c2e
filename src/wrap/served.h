/* The MPI functions that pvarium takes over, under their guards. */
#ifndef PVARIUM_WRAP_SERVED_H
#define PVARIUM_WRAP_SERVED_H

#include "wrap/routes.h"

/* NULL for the others. */
extern any_function *const served_functions[SYMBOL_COUNT];

#endif
