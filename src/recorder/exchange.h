/* Brings the ranks' contributions together on rank 0. */
#ifndef PVARIUM_RECORDER_EXCHANGE_H
#define PVARIUM_RECORDER_EXCHANGE_H

#include "document/traffic_row.h"

#include <jansson.h>
#include <mpi.h>

/* Collective over a private copy of MPI_COMM_WORLD. Takes this rank's contribution over, which may
 * be NULL, and uses its rows up. Returns the whole on rank 0, and NULL elsewhere. */
json_t *exchange_contributions(json_t *contribution, struct traffic_rows *rows, MPI_Comm comm);

#endif
