/* Ranks grouped by a reading that they share, in the order in which the readings came. */
#ifndef PVARIUM_PROFILE_GROUPS_H
#define PVARIUM_PROFILE_GROUPS_H

#include "profile/holders.h"

#include <stdbool.h>

enum {
    GROUPS_MOST_IF_BOUNDED = 16
};

/* Zeroed is empty. */
struct groups {
    bool is_bounded; /* then later readings are dropped, and lists of ranks are cut */
    struct value_group {
        struct bytes reading;
        struct holders holders;
        int next[2]; /* a search goes by the bits of the reading's hash, from the first group on */
    } * items;
    int count;
};

void groups_add(struct groups *groups, struct bytes reading, const struct holders *holders,
                struct arena *arena);

void groups_put(struct buffer *buffer, const struct groups *groups);
void groups_merge(struct groups *groups, struct cursor *others, struct arena *arena);

#endif
