/* A handle on one of the host's control variables, shielded from the host's faults. */
#ifndef PVARIUM_MPIT_HOST_CVAR_H
#define PVARIUM_MPIT_HOST_CVAR_H

#include "mpit/shared.h"

struct host_cvar {
    MPI_T_cvar_handle handle;
    int index, count;
    MPI_Datatype datatype;
    char name[MPIT_NAME_SIZE];
};

/* Each returns an MPI_T code. Call them with the MPI_T lock held. */
int host_cvar_open(struct host_cvar *cvar, int host_index, void *object);
int host_cvar_read(const struct host_cvar *cvar, void *value);
int host_cvar_write(const struct host_cvar *cvar, const void *value);

#endif
