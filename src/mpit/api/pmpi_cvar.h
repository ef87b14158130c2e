/* A handle on one of the MPI library's control variables, shielded from the MPI library's faults.
 */
#ifndef PVARIUM_MPIT_API_PMPI_CVAR_H
#define PVARIUM_MPIT_API_PMPI_CVAR_H

#include "mpit/api/item.h"

struct pmpi_cvar {
    const struct item *item;
    MPI_T_cvar_handle handle;
    int count;
};

/* Each takes the lock, and returns an MPI_T code. */
int pmpi_cvar_open(struct pmpi_cvar *cvar, const struct item *item, void *object);
int pmpi_cvar_read(const struct pmpi_cvar *cvar, void *value);
int pmpi_cvar_write(const struct pmpi_cvar *cvar, const void *value);

#endif
