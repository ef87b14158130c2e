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
bool dump_finish(const struct job *job); /* returns whether this rank had to write it */

/* Collective, with or without a dump. The first rank has it printed on standard error. */
void dump_display_map(const struct job *job);

/* Whether it has a place. The second makes the directories that its name asks for. */
bool dump_has_path(void);
void dump_make_directories(void);

/* The writer's last arguments, and then NULL. */
void dump_describe_delivery(char *arguments[4]);

#endif
