/* The "traffic" key of a dump. It travels in a tally under the same key, and in the same form. */
#ifndef PVARIUM_RECORDER_TRAFFIC_SECTION_H
#define PVARIUM_RECORDER_TRAFFIC_SECTION_H

#include <jansson.h>

/* What one rank has sent. NULL when out of memory. */
json_t *traffic_section_of_rank(int rank);

json_t *traffic_section_empty(void);

/* Appends that of later ranks. Returns 0, or -1 when out of memory. */
int traffic_section_merge(json_t *traffic, const json_t *later);

#endif
