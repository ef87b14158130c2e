/* Turns the "connections" of a dump, perhaps an edited one, back into a map with its majorities. */
#ifndef PVARIUM_PROFILE_DUMP_CONNECTIONS_H
#define PVARIUM_PROFILE_DUMP_CONNECTIONS_H

#include "profile/connmap/connmap.h"

#include <jansson.h>

/* Returns false with the place and the reason in `error`. Clear the map either way. Its texts are
 * safe for a terminal. */
bool connections_read(const json_t *connections, struct connmap *map, struct text *error);

/* Whether most pairs within or between its hosts do. */
bool connections_use_tcp(const json_t *dump);

#endif
