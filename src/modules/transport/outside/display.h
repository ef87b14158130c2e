/* A map with its majorities, as text for people. These return false when out of memory. */
#ifndef PVARIUM_MODULES_TRANSPORT_OUTSIDE_DISPLAY_H
#define PVARIUM_MODULES_TRANSPORT_OUTSIDE_DISPLAY_H

#include "common/cvar_names.h"
#include "profile/connmap/connmap.h"

#include <stdio.h>

/* The hosts, a table and the summary. The table has names up to `most_hosts`, has letters up to
 * three times as many, and is left out beyond that. */
bool display_map(const struct connmap *map, int most_hosts, FILE *out);

/* Its parts. */
bool display_table(const struct connmap *map, bool with_letters, FILE *out);
bool display_summary(const struct connmap *map, FILE *out);

#endif
