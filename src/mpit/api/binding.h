/* The MPI objects that handles are bound to. */
#ifndef PVARIUM_MPIT_API_BINDING_H
#define PVARIUM_MPIT_API_BINDING_H

#include "mpit/api/shared.h"

struct binding {
    int kind;
    void *address; /* for the MPI library or a callback. It may point to `object`. */
    union {
        MPI_Comm comm;
        MPI_Win window;
    } object;
};

/* Takes the obj_handle of an allocation, and returns an MPI_T code. */
int binding_set(struct binding *binding, int kind, void *obj_handle);

#endif
