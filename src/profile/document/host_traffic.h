/* The "traffic_by_host" key of a dump. A host's rows travel in its record, under "traffic" and the
 * key of each flow that it has. These functions change a record as json_put does. */
#ifndef PVARIUM_PROFILE_DOCUMENT_HOST_TRAFFIC_H
#define PVARIUM_PROFILE_DOCUMENT_HOST_TRAFFIC_H

#include "profile/document/traffic_row.h"

#include <jansson.h>

/* Turns a rank's rows into rows by host, and adds them to its record. */
void host_traffic_add_rank(json_t **record, struct traffic_rows *rows, const int *host_of);

void host_traffic_merge(json_t **record, const json_t *later);

/* Keeps each row's heaviest hosts and sums the others, so that all rows together do not grow with
 * the square of the hosts. */
void host_traffic_bound(json_t **record);

/* From the closed records by host of a job of `size` ranks. NULL when out of memory. */
json_t *host_traffic_section(const json_t *records, int size);

#endif
