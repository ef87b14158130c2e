/* Scans by messages, in rank order. */
#ifndef PVARIUM_COLL_PREFIX_H
#define PVARIUM_COLL_PREFIX_H

#include "coll/group.h"

int prefix_inclusive(const struct group *group, const struct task *task);

/* Leaves the first rank's output alone. */
int prefix_exclusive(const struct group *group, const struct task *task);

#endif
