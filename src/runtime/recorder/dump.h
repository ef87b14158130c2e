/* The dump, and the display of the map. The ranks merge their profiles, and pvarium-writer does the
 * rest in a process of its own. */
#ifndef PVARIUM_RUNTIME_RECORDER_DUMP_H
#define PVARIUM_RUNTIME_RECORDER_DUMP_H

#include "modules/module.h"

#include <stdbool.h>

/* Local, and before anything that may keep this job from leaving a dump. */
void dump_set_older_aside(void);

/* Local, once all ranks have agreed on a dump. Returns what sampler_start does. */
bool dump_start(const struct job *job);

/* Collective, after that. */
void dump_finish(const struct job *job);

/* Collective, with or without a dump. The first rank has it printed on standard error. */
void dump_display_map(const struct job *job);

#endif
