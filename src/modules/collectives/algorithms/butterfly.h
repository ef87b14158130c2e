#ifndef PVARIUM_MODULES_COLLECTIVES_ALGORITHMS_BUTTERFLY_H
#define PVARIUM_MODULES_COLLECTIVES_ALGORITHMS_BUTTERFLY_H

#include "modules/collectives/algorithms/group.h"

/* Partners swap whole values, or for long ones reduce halves and then gather them. */
int butterfly_allreduce(const struct group *group, const struct task *task);

#endif
