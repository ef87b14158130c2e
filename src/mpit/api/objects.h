/* A handle dies just before the object that it is bound to, since the MPI library, or a library's
 * callback, would use the freed object. */
#ifndef PVARIUM_MPIT_API_OBJECTS_H
#define PVARIUM_MPIT_API_OBJECTS_H

#include "mpi/pmpi.h"

/* At the last moment at which MPI still works. It ends every bound handle. */
void mpit_objects_end(void);

/* Just before the MPI library frees them. */
void mpit_comm_ends(MPI_Comm comm);
void mpit_window_ends(MPI_Win window);

#endif
