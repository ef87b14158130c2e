/* What libpvarium.so, which knows no MPI, and the runtime for one MPI give each other. Both must be
 * of one version of pvarium. */
#ifndef PVARIUM_COMMON_LOADER_INTERFACE_H
#define PVARIUM_COMMON_LOADER_INTERFACE_H

#include "common/elf.h"
#include "common/streams.h"
#include "include/pvarium.h"

#include <limits.h>
#include <stdarg.h>
#include <stdatomic.h>
#include <stdbool.h>

typedef void any_function(void);

/* Where one function's names lead. pvarium's work comes after all profilers, just before the MPI
 * library, so that it happens once however they stand and chain. */
struct route {
    any_function *_Atomic mpi, *_Atomic pmpi;   /* the two that pvarium exports */
    any_function *_Atomic inner;                /* what a look-up in the MPI library itself gives */
    any_function *mpi_profiler, *pmpi_profiler; /* behind pvarium, or NULL */
    any_function *library;                      /* NULL if the MPI library lacks it */
};

static inline void route_lead(struct route *route, any_function *work)
{
    route->inner = work;
    route->pmpi = route->pmpi_profiler ? route->pmpi_profiler : work;
    route->mpi = route->mpi_profiler ? route->mpi_profiler : work;
}

struct loader {
    const char *version;
    const struct streams *streams;
    double process_start; /* since 1970 */
    void *mpi_library;    /* a handle, once the runtime is asked to serve */

    /* By its MPI_ name. NULL if the loader does not export it. */
    struct route *(*route_of)(const char *name);
    /* A symbol of the MPI library's, and never pvarium's or a profiler's. */
    void *(*find)(const char *name);
    /* One of pvarium's own programs. */
    void (*locate)(const char *program, char path[PATH_MAX]);
};

struct runtime {
    /* Leads the routes to its wrappers. False if the MPI library has another interface after all.
     */
    bool (*serve)(void);
    bool (*has_seen_start)(void);
    /* For each library that dlopen brings, before its constructors, and within elf_visit. */
    void (*note_load)(const struct elf_object *object);
    struct pvarium_api api;

    /* For Open MPI's log, as in ob1_observer.h. */
    int (*raise_verbosity)(int verbosity, const void *caller);
    bool (*note_line)(const char *format, va_list arguments);
};

/* A runtime's one export. It returns NULL to a loader of another version. */
typedef const struct runtime *runtime_entry(const struct loader *loader);
#define RUNTIME_ENTRY "pvarium_runtime"

#endif
