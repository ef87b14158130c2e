/* Leads the loader's routes to the wrappers. */
#ifndef PVARIUM_RUNTIME_WRAPPERS_ROUTES_H
#define PVARIUM_RUNTIME_WRAPPERS_ROUTES_H

#include <stdbool.h>

/* At the first MPI call. Returns whether this runtime can serve the process's MPI. */
bool routes_serve(void);

#endif
