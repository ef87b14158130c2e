/* The MPI objects that handles are bound to. A handle dies just before its object, since a host,
 * or a library's callback, would use the freed object. */
#ifndef PVARIUM_MPIT_API_OBJECTS_H
#define PVARIUM_MPIT_API_OBJECTS_H

#include "mpit/api/shared.h"

struct binding {
    int kind;
    void *address; /* for the host or a callback. It may point to `object`. */
    union {
        MPI_Comm comm;
        MPI_Win window;
    } object;
};

/* Takes the obj_handle of an allocation, and returns an MPI_T code. */
int binding_set(struct binding *binding, int kind, void *obj_handle);

/* At the last moment at which MPI still works. It ends every bound handle. */
void mpit_objects_end(void);

/* Just before the host frees them. */
void mpit_comm_ends(MPI_Comm comm);
void mpit_window_ends(MPI_Win window);

#endif
