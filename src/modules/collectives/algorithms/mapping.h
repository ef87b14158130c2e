/* Memory that the ranks of one node share. It has no name, so a crash leaves nothing behind. */
#ifndef PVARIUM_MODULES_COLLECTIVES_ALGORITHMS_MAPPING_H
#define PVARIUM_MODULES_COLLECTIVES_ALGORITHMS_MAPPING_H

#include "modules/collectives/algorithms/group.h"

struct mapping {
    void *memory; /* zeroed at first */
    size_t bytes;
    bool is_short_of_cores; /* the ranks outnumber the cores that they may run on */
};

/* Collective over the group, and fails on all its ranks or on none. */
bool mapping_create(const struct group *group, size_t bytes, struct mapping *mapping);

/* Local. */
void mapping_destroy(const struct mapping *mapping);

#endif
