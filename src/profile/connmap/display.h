/* A map with its majorities, as text for people. These return false when out of memory. */
#ifndef PVARIUM_PROFILE_CONNMAP_DISPLAY_H
#define PVARIUM_PROFILE_CONNMAP_DISPLAY_H

#include "profile/connmap/connmap.h"

#include <stdio.h>

enum {
    DISPLAY_DEFAULT_MOST_HOSTS = 12,
    DISPLAY_LARGEST_MOST_HOSTS = 10000
};

/* The hosts, a table and the summary. The table has names up to `most_hosts`, has letters up to
 * three times as many, and is left out beyond that. */
bool display_map(const struct connmap *map, int most_hosts, FILE *out);

/* Its parts. */
bool display_table(const struct connmap *map, bool with_letters, FILE *out);
bool display_summary(const struct connmap *map, FILE *out);

#endif
