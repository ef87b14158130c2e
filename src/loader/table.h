/* The exported functions, each with its route. */
#ifndef PVARIUM_LOADER_TABLE_H
#define PVARIUM_LOADER_TABLE_H

#include "common/compiler.h"
#include "common/loader_interface.h"

#include <string.h>

enum routed {
#define ROUTED(name) ROUTED_##name,
#include "loader/routed.def"
#undef ROUTED
    ROUTED_COUNT
};

/* They begin at functions that call routes_prepare. */
extern HIDDEN struct route routes[ROUTED_COUNT];

/* Each without its first letter is the MPI_ name. */
extern HIDDEN const char *const route_pmpi_names[ROUTED_COUNT];

/* Each jumps along its route's `inner`. */
extern HIDDEN any_function *const route_inner_entries[ROUTED_COUNT];

/* By its MPI_ name, or NULL. */
static inline struct route *route_named(const char *name)
{
    static _Atomic int latest; /* a runtime asks in the order of the list */
    for (int tries = 0, i = latest; tries < ROUTED_COUNT; tries++, i = (i + 1) % ROUTED_COUNT)
        if (strcmp(route_pmpi_names[i] + 1, name) == 0) {
            latest = i;
            return &routes[i];
        }
    return NULL;
}

#endif
