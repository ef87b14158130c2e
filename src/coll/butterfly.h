#ifndef PVARIUM_COLL_BUTTERFLY_H
#define PVARIUM_COLL_BUTTERFLY_H

#include "coll/group.h"

/* Partners swap whole values, or for long ones reduce halves and then gather them. */
int butterfly_allreduce(const struct group *group, const struct task *task);

#endif
