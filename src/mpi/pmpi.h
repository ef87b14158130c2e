/* The MPI underneath. Calls through this table reach neither our wrappers nor any profiler. */
#ifndef PVARIUM_MPI_PMPI_H
#define PVARIUM_MPI_PMPI_H

#include "common/compiler.h"
#include "common/loader_interface.h"
#include "common/symbols.h"
#include "mpi/quirks.h"

#include <mpi.h>

/* Open MPI 5 says 3.1, but has sessions, partitions and persistent collectives. */
#ifdef MPI_SESSION_NULL
#define HAS_MPI_4_CALLS 1
#else
#define HAS_MPI_4_CALLS 0
#endif
#define HAS_MPI_4_1_CALLS (MPI_VERSION * 10 + MPI_SUBVERSION >= 41)

/* A handle as a word, whether it is an int or a pointer. */
#define HANDLE_KEY(handle) ((uintptr_t)(handle))

struct pmpi {
#define BOUND_FUNCTION(name) __typeof__(PMPI_##name) *(name);
#include "mpi/functions.def"
#undef BOUND_FUNCTION
#define BOUND_CONSTANT(name) void *(name);
#include "mpi/constants.def"
#undef BOUND_CONSTANT
    const struct loader *loader;
    void *library;
    struct library_span span;
    MPI_T_pvar_handle all_handles;
    struct pmpi_quirks quirks;
};

/* Written when the runtime is loaded and by pmpi_bind alone. */
extern HIDDEN struct pmpi pmpi;

#ifdef OPEN_MPI
/* Its constants are addresses in a library that we do not link, so they come from the table. */
#undef OMPI_PREDEFINED_GLOBAL
#define OMPI_PREDEFINED_GLOBAL(type, global) ((type)pmpi.global)
#endif

/* Fills `pmpi`; call it once. Returns whether the MPI library has all that the runtime needs. */
bool pmpi_bind(void);

/* For a function that is not in the table. NULL if the MPI library lacks it. */
void *pmpi_function(const char *name);

/* Whether the address lies in the MPI library or in one of its parts. */
bool pmpi_holds_code(const void *address);

/* Whether the process is between MPI_Init and MPI_Finalize. */
bool pmpi_is_running(void);

#endif
