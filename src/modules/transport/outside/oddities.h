/* Ranks the hosts that depart from the majority, so that a bad one comes before those that merely
 * talk to it. */
#ifndef PVARIUM_MODULES_TRANSPORT_OUTSIDE_ODDITIES_H
#define PVARIUM_MODULES_TRANSPORT_OUTSIDE_ODDITIES_H

#include "profile/connmap/connmap.h"

enum standing {
    /* It lacks a faster network that most hosts have. A few such hosts spoil most pairs, and then
     * the exceptions are the others. */
    STANDING_SLOW,
    STANDING_ODD, /* it differs within itself, or in most of what it sends, or of what it gets */
    STANDING_INVOLVED,
    STANDING_BYSTANDER /* it differs only toward hosts that are odd in the last two ways */
};

struct oddity {
    int host;
    const struct connmap_row *row;
    enum standing standing;
    bool differs_within, has_odd_ranks;
    int odd_targets, odd_senders; /* other hosts */
};

struct oddities {
    struct oddity *hosts; /* the oddest first, and alike ones together; for the caller to free */
    int count;
};

/* Needs the majorities. Returns false when out of memory. */
bool oddities_find(const struct connmap *map, struct oddities *found);

/* Whether both have the same standing, and reach as many hosts by each method. */
bool oddities_are_alike(const struct oddity *a, const struct oddity *b);

#endif
