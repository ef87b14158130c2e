#ifndef PVARIUM_TOOLS_LOOKUPS_H
#define PVARIUM_TOOLS_LOOKUPS_H

#include "profile/lookups.h"

/* Through libdw and hwloc. */
extern const struct lookups local_lookups;

#endif
