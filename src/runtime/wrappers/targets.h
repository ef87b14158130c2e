/* The wrapped functions, and where a wrapper goes on. */
#ifndef PVARIUM_RUNTIME_WRAPPERS_TARGETS_H
#define PVARIUM_RUNTIME_WRAPPERS_TARGETS_H

#include "common/compiler.h"
#include "mpi/pmpi.h"

enum symbol {
#define SYMBOL(name, ...) SYMBOL_##name,
#include "runtime/wrappers/symbols.def"
#undef SYMBOL
    SYMBOL_COUNT
};

/* What does a function's work once the call has been counted: the MPI library, or pvarium in its
 * place. Set with the routes. */
extern HIDDEN any_function *route_work[SYMBOL_COUNT];

/* The MPI library's function, even where pvarium takes its place. */
extern HIDDEN any_function *route_pmpi[SYMBOL_COUNT];

#endif
