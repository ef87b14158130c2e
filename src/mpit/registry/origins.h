/* Which cvars this process has been given a value for, since MPI_T knows no defaults. */
#ifndef PVARIUM_MPIT_REGISTRY_ORIGINS_H
#define PVARIUM_MPIT_REGISTRY_ORIGINS_H

#include "include/pvarium.h"

#define ORIGIN_ENVIRONMENT "environment"
#define ORIGIN_WRITE "write"

void origins_note(const char *cvar_name, const char *origin);

/* The callbacks of the pvar cvars_set. */
int origins_read(const struct pvarium_query *query, char *text);
int origins_size(const struct pvarium_query *query);

#endif
