/* The "connections" of a dump. */
#ifndef PVARIUM_MODULES_TRANSPORT_OUTSIDE_SECTION_H
#define PVARIUM_MODULES_TRANSPORT_OUTSIDE_SECTION_H

#include "profile/profile.h"

#include <jansson.h>

/* A new reference. */
json_t *connections_section(struct profile *profile);

#endif
