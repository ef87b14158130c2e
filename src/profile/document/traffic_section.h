/* The "traffic" key of a dump. It travels in a contribution under the same key, and in the same
 * form. */
#ifndef PVARIUM_PROFILE_DOCUMENT_TRAFFIC_SECTION_H
#define PVARIUM_PROFILE_DOCUMENT_TRAFFIC_SECTION_H

#include "profile/document/traffic_row.h"

#include <jansson.h>

json_t *traffic_section_of_rank(int rank, const struct traffic_rows *rows);

/* Appends that of later ranks. Returns 0, or -1 when out of memory. */
int traffic_section_merge(json_t *traffic, const json_t *later);

#endif
