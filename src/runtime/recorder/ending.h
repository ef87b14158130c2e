/* Sees to a dump, however the job ends. */
#ifndef PVARIUM_RUNTIME_RECORDER_ENDING_H
#define PVARIUM_RUNTIME_RECORDER_ENDING_H

#include "modules/module.h"
#include "record/ending.h"

#include <stdbool.h>

/* Once the job has a path for its dump, and its live files if it is to have any. */
void ending_prepare(const struct job *job);

/* Notes the first ending, and returns once the watcher has what it needs. Safe in a signal handler.
 */
void ending_note(enum ended how, int code);
void ending_note_abort(void);

/* This rank needs no watcher any more. `has_dump` if it has written the job's. */
void ending_release(bool has_dump);

#endif
