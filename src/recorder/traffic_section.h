/* The "traffic" key of a dump. It travels in a tally under the same key, and in the same form. */
#ifndef PVARIUM_RECORDER_TRAFFIC_SECTION_H
#define PVARIUM_RECORDER_TRAFFIC_SECTION_H

#include <jansson.h>

enum {
    TRAFFIC_FLOWS = 3
};

/* Each of its keys, with the pvars that it is made of. */
extern const struct traffic_flow {
    const char *key, *counts, *bytes;
} traffic_flows[TRAFFIC_FLOWS];

json_t *traffic_section_empty(void);

/* Appends that of later ranks. Returns 0, or -1 when out of memory. */
int traffic_section_merge(json_t *traffic, const json_t *later);

#endif
