/* An enum that owns its texts. */
#ifndef PVARIUM_MPIT_REGISTRY_CHOICES_H
#define PVARIUM_MPIT_REGISTRY_CHOICES_H

#include "include/pvarium.h"

#include <stdbool.h>

struct choices {
    char *name;
    struct pvarium_item *items;
    int count;
};

/* Both return false when out of memory. Start from a zeroed struct, and clear it either way. */
bool choices_name(struct choices *choices, const char *name, const char *suffix);
bool choices_add(struct choices *choices, const char *name, int value);
void choices_clear(struct choices *choices);

bool choices_equal(const struct choices *a, const struct choices *b);

/* The item with that value, or NULL. */
const struct pvarium_item *choices_find(const struct choices *choices, int64_t value);

#endif
