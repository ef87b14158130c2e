/* Whom this rank has waited for. */
#ifndef PVARIUM_MODULES_WAITS_WAITS_H
#define PVARIUM_MODULES_WAITS_WAITS_H

#include "record/record.h"

/* Adds to the peer, or to the nonblocking collective, that the activity shows. */
void waits_add(const struct activity *activity, uint64_t nanoseconds);

#endif
