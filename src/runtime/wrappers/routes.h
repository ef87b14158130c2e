/* Where each exported MPI_ and PMPI_ symbol leads. The work is done behind PMPI_X, so that it
 * happens once whether a profiler stands before us, behind us, or nowhere. */
#ifndef PVARIUM_RUNTIME_WRAPPERS_ROUTES_H
#define PVARIUM_RUNTIME_WRAPPERS_ROUTES_H

#include "common/compiler.h"
#include "mpi/pmpi.h"

typedef void any_function(void);

enum symbol {
#define SYMBOL(name, ...) SYMBOL_##name,
#include "runtime/wrappers/symbols.def"
#undef SYMBOL
    SYMBOL_COUNT
};

struct route {
    any_function *_Atomic mpi, *_Atomic pmpi;
};

/* They begin at functions that call routes_prepare, and only routes.c changes them. */
extern HIDDEN struct route routes[SYMBOL_COUNT];

/* What does a function's work once the call has been counted: the host, or pvarium in its place.
 * Set with the routes. */
extern HIDDEN any_function *route_work[SYMBOL_COUNT];

/* The host's function, even where pvarium takes its place. */
extern HIDDEN any_function *route_pmpi[SYMBOL_COUNT];

/* Binds the host and sets every route, at the first MPI call and not at load time, so that other
 * processes are left alone. Returns whether this build serves the process's MPI. */
bool routes_prepare(void);

#endif
