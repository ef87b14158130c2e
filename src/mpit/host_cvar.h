/* A handle on one of the host's control variables, shielded from the host's faults. */
#ifndef PVARIUM_MPIT_HOST_CVAR_H
#define PVARIUM_MPIT_HOST_CVAR_H

#include "mpit/item.h"

struct host_cvar {
    const struct item *item;
    MPI_T_cvar_handle handle;
    int count;
};

/* Each takes the lock, and returns an MPI_T code. */
int host_cvar_open(struct host_cvar *cvar, const struct item *item, void *object);
int host_cvar_read(const struct host_cvar *cvar, void *value);
int host_cvar_write(const struct host_cvar *cvar, const void *value);

#endif
