/* The MPI underneath. Calls through this table reach neither our wrappers nor any profiler. */
#ifndef PVARIUM_HOST_HOST_H
#define PVARIUM_HOST_HOST_H

#include "host/quirks.h"
#include "util/symbols.h"

#include <mpi.h>

/* Open MPI 5 says 3.1, but has sessions, partitions and persistent collectives. */
#ifdef MPI_SESSION_NULL
#define HOST_HAS_MPI_4_CALLS 1
#else
#define HOST_HAS_MPI_4_CALLS 0
#endif
#define HOST_HAS_MPI_4_1_CALLS (MPI_VERSION * 10 + MPI_SUBVERSION >= 41)

/* A handle as a word, whether it is an int or a pointer. */
#define HOST_KEY(handle) ((uintptr_t)(handle))

struct host {
#define HOST_FUNCTION(name) __typeof__(PMPI_##name) *(name);
#include "host/functions.def"
#undef HOST_FUNCTION
#define HOST_CONSTANT(name) void *(name);
#include "host/constants.def"
#undef HOST_CONSTANT
    void *library;
    struct library_span span;
    MPI_T_pvar_handle all_handles;
    struct host_quirks quirks;
};

/* Written by host_bind alone. */
extern HIDDEN struct host host;

#ifdef OPEN_MPI
/* Its constants are addresses in a library that we do not link, so they come from the table. */
#undef OMPI_PREDEFINED_GLOBAL
#define OMPI_PREDEFINED_GLOBAL(type, global) ((type)host.global)
#endif

/* Fills `host`; call it once. Returns false, having said why, if the process's MPI is not the one
 * that this build serves. Functions that this MPI lacks are NULL then. */
bool host_bind(void);

/* For a function that is not in the table. NULL if the host lacks it. */
void *host_function(const char *name);

/* The MPI_ function of a profiler that was loaded behind us, or NULL if there is none. */
void *host_profiler_function(const char *mpi_name, const void *hosts_pmpi_function);

/* Whether the address lies in the host's library or in one of its parts. */
bool host_holds_code(const void *address);

/* Collective. The host may run out of context ids, which is no error of the user's, so no handler
 * runs. On success it sets `*part`, whose errors return. */
bool host_split_quietly(MPI_Comm comm, int colour, MPI_Comm *part);

/* Collective: a private copy of MPI_COMM_WORLD, whose errors return. If a rank does not take part,
 * none of its own receives or collectives matches the others' messages. */
bool host_copy_world(MPI_Comm *copy);

enum {
    HOST_MOST_AGREED = 128
};

/* Collective: replaces each of at most HOST_MOST_AGREED numbers with its least over the ranks. */
void host_find_least(MPI_Comm comm, int64_t *numbers, int count);

/* Collective, and a barrier: the bits that every rank has set, or whether every rank says yes. */
unsigned host_common_bits(MPI_Comm comm, unsigned bits);
bool host_all_agree(MPI_Comm comm, bool yes);

/* Whether the process is between MPI_Init and MPI_Finalize. */
bool host_is_running(void);

#endif
