/* Where each exported MPI_ and PMPI_ symbol leads. The work is done behind PMPI_X, so that it
 * happens once whether a profiler stands before us, behind us, or nowhere. */
#ifndef PVARIUM_RUNTIME_WRAPPERS_ROUTES_H
#define PVARIUM_RUNTIME_WRAPPERS_ROUTES_H

#include "common/compiler.h"
#include "runtime/wrappers/targets.h"

struct route {
    any_function *_Atomic mpi, *_Atomic pmpi;
};

/* They begin at functions that call routes_prepare, and only routes.c changes them. */
extern HIDDEN struct route routes[SYMBOL_COUNT];

/* Binds the MPI library and sets every route, at the first MPI call and not at load time, so that
 * other processes are left alone. Returns whether this build serves the process's MPI. */
bool routes_prepare(void);

#endif
