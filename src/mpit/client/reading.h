/* Reads cvars as an ordinary client, in a process that has not started MPI. */
#ifndef PVARIUM_MPIT_CLIENT_READING_H
#define PVARIUM_MPIT_CLIENT_READING_H

#include "mpit/client/catalog.h"

void client_read_cvar(const struct described *cvar, struct buffer *reading);

/* The cvar of that name as MPI_T gives it, for the caller to free, or NULL. */
void *client_raw_cvar(const char *name);

#endif
