/* The key "cpus" of a dump. */
#ifndef PVARIUM_MODULES_MACHINE_OUTSIDE_CPUS_H
#define PVARIUM_MODULES_MACHINE_OUTSIDE_CPUS_H

#include "profile/profile.h"

#include <jansson.h>

void cpus_write(struct profile *profile, json_t *dump);

#endif
