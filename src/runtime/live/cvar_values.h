/* The values of this rank's cvars. The host's are read only at first and after a write, since its
 * MPI_T may not be safe beside its own calls in another thread. */
#ifndef PVARIUM_RUNTIME_LIVE_CVAR_VALUES_H
#define PVARIUM_RUNTIME_LIVE_CVAR_VALUES_H

#include "common/rangeset.h"

#include <jansson.h>

/* Start from its readings. */
struct cvar_values {
    json_t *readings;         /* by name */
    bool has_news;            /* the owner clears it */
    int count, earlier_count; /* at the last refresh, and at the one before */
    json_int_t pmpi_writes;
    struct rangeset hosts, published; /* indices; the second of pvarium's and the libraries' */
};

/* `pmpi_writes` is the value of the pvar host_cvar_writes. */
void cvar_values_refresh(struct cvar_values *values, json_int_t pmpi_writes);

void cvar_values_clear(struct cvar_values *values);

#endif
