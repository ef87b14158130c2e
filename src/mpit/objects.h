/* The MPI objects that handles are bound to. A handle dies just before its object, since a host,
 * or a library's callback, would use the freed object. */
#ifndef PVARIUM_MPIT_OBJECTS_H
#define PVARIUM_MPIT_OBJECTS_H

#include "mpit/shared.h"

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

/* Whether MPI_COMM_WORLD can be bound to. */
bool mpit_has_world(void);

/* The first belongs at the end of MPI_Init, and the second at the last moment of MPI_Finalize at
 * which MPI still works. It ends every bound handle. */
void mpit_world_begins(void);
void mpit_world_ends(void);

/* Each takes the arguments of its namesake in MPI. */
int mpit_comm_free(MPI_Comm *comm);
int mpit_comm_disconnect(MPI_Comm *comm);
int mpit_win_free(MPI_Win *win);

#endif
