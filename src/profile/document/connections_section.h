#ifndef PVARIUM_PROFILE_DOCUMENT_CONNECTIONS_SECTION_H
#define PVARIUM_PROFILE_DOCUMENT_CONNECTIONS_SECTION_H

#include <jansson.h>

/* The "connections" object of a dump, from the closed records by host of a job of `size` ranks.
 * NULL on failure. */
json_t *connections_section(const json_t *records, int size);

#endif
