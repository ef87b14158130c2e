/* Numbers our entries and the host's as one list that only ever grows at its end. */
#ifndef PVARIUM_REGISTRY_INDEX_MAP_H
#define PVARIUM_REGISTRY_INDEX_MAP_H

#include <stdbool.h>

/* Each is an index on its own side, or -1. Both are set where the two sides share a name. */
struct index_entry {
    int own, host;
};

/* Start from {.own_count = N}: ours come first, so they keep their own indices. */
struct index_map {
    int own_count;
    int host_count;
    int *merged_of_host;
    int host_only_count;
    int *host_of_merged; /* from merged index own_count on */
};

/* Adds the host's next entry: at the end if `own_twin` is -1, else onto that entry of ours.
 * Returns false, with nothing changed, when out of memory. */
bool index_map_add_host(struct index_map *map, int own_twin);

int index_map_count(const struct index_map *map);

/* Both sides are -1 for an index out of range. */
struct index_entry index_map_entry(const struct index_map *map, int merged);

/* Returns -1 for a host index that was never added. */
int index_map_from_host(const struct index_map *map, int host);

#endif
