/* Scans by messages, in rank order. */
#ifndef PVARIUM_MODULES_COLLECTIVES_ALGORITHMS_PREFIX_H
#define PVARIUM_MODULES_COLLECTIVES_ALGORITHMS_PREFIX_H

#include "modules/collectives/algorithms/group.h"

int prefix_inclusive(const struct group *group, const struct task *task);

/* Leaves the first rank's output alone. */
int prefix_exclusive(const struct group *group, const struct task *task);

#endif
