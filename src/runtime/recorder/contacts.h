/* Whom this rank has had to do with, read through MPI_T. */
#ifndef PVARIUM_RUNTIME_RECORDER_CONTACTS_H
#define PVARIUM_RUNTIME_RECORDER_CONTACTS_H

#include "profile/document/traffic_row.h"

#include <jansson.h>
#include <stdbool.h>

/* Clear the rows even after a failure. */
bool contacts_read_traffic(struct traffic_rows *rows);

/* As they travel in a contribution. NULL when out of memory. */
json_t *contacts_read_communicators(void);

/* Both, for a snapshot: {"traffic": ..., "communicators": ..., "traffic_is_cut": false}. Only a job
 * that is past its rank limit can have more peers than are kept. */
json_t *contacts_of_rank(int rank);

#endif
