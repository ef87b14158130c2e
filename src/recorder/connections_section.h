#ifndef PVARIUM_RECORDER_CONNECTIONS_SECTION_H
#define PVARIUM_RECORDER_CONNECTIONS_SECTION_H

#include <jansson.h>

/* The "connections" object of a dump, from the map_ pvars of `size` ranks. NULL on failure. */
json_t *connections_section(const json_t *tally, int size);

/* The generic pvars that it is made of, and then NULL. */
extern const char *const connections_pvars[];

#endif
