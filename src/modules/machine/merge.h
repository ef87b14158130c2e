/* A table of the ranks that share a host and a set of CPUs. A name has those two texts, and a row's
 * time is that in the run queue. */
#ifndef PVARIUM_MODULES_MACHINE_MERGE_H
#define PVARIUM_MODULES_MACHINE_MERGE_H

#include "profile/module_merge.h"

extern const struct module_merge machine_merge;

#endif
