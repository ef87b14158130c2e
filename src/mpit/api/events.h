/* What the files for MPI 4's events share. */
#ifndef PVARIUM_MPIT_API_EVENTS_H
#define PVARIUM_MPIT_API_EVENTS_H

#include "mpit/api/item.h"
#include "mpit/registry/events.h"

/* Frees all that the application still holds. */
void mpit_free_registrations(void);

#if MPI_VERSION >= 4
/* One source raises all events of the registry. The MPI library's sources follow it. */
enum {
    OWN_SOURCE,
    FIRST_PMPI_SOURCE
};

/* What an MPI_T_event_instance points to, for the length of one callback. */
struct instance {
    const struct instance *volatile self; /* NULL afterwards */
    const struct occurrence *own;         /* or NULL */
    MPI_T_event_instance pmpi;
};

/* Gives a new, empty info object, unless `info` is NULL. pvarium takes no hints. */
int mpit_give_empty_info(MPI_Info *info);
#endif

#endif
