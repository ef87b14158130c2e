/* The key "efficiency" of a dump and of its regions. */
#ifndef PVARIUM_PROFILE_DUMP_EFFICIENCY_KEY_H
#define PVARIUM_PROFILE_DUMP_EFFICIENCY_KEY_H

#include "profile/dump/member.h"
#include "profile/efficiency.h"

#include <jansson.h>

/* Sets nothing if the time is not known. */
void efficiency_key_set(json_t *object, struct useful_time time);

/* Of that key's value. */
struct efficiency efficiency_key_read(const json_t *value);

extern const struct member efficiency_members[];

#endif
