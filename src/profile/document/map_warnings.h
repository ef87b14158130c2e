#ifndef PVARIUM_PROFILE_DOCUMENT_MAP_WARNINGS_H
#define PVARIUM_PROFILE_DOCUMENT_MAP_WARNINGS_H

#include <jansson.h>

/* The summary's lines on TCP within a host, and on exceptions. */
void map_warnings_print(const json_t *connections);

#endif
