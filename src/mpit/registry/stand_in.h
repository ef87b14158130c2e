/* A cvar whose table could not be published for lack of memory must still be set, or its rank
 * would not do as the others do. */
#ifndef PVARIUM_MPIT_REGISTRY_STAND_IN_H
#define PVARIUM_MPIT_REGISTRY_STAND_IN_H

#include "mpit/registry/entry.h"

struct stand_in {
    struct registry_entry cvar;
    struct choices choices;
};

/* The row's entry, or else one in `room` that cvar_set takes. NULL if the row is no cvar. It
 * allocates nothing. */
struct registry_entry *stand_in_unless_published(const struct pvarium_table *table, size_t index,
                                                 struct stand_in *room);

#endif
