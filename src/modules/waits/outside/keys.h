/* The keys "waits" and "collective_waits" of a dump. */
#ifndef PVARIUM_MODULES_WAITS_OUTSIDE_KEYS_H
#define PVARIUM_MODULES_WAITS_OUTSIDE_KEYS_H

#include "profile/profile.h"

#include <jansson.h>

void waits_write(struct profile *profile, json_t *dump);

/* Sets each wait's "start". They are in order, the longest first. */
void waits_follow_chains(json_t *waits);

#endif
