/* This rank's side of the watcher, which record/ending.h describes. */
#ifndef PVARIUM_RUNTIME_RECORDER_WATCHER_H
#define PVARIUM_RUNTIME_RECORDER_WATCHER_H

#include "record/ending.h"

#include <stdbool.h>

/* Has the host's watcher follow this rank. If there is none, it is started with what `describe`
 * gives: its arguments, of which the first is left to be filled in. */
void watcher_join(const char *directory, char **(*describe)(void));

/* Safe in a signal handler. It waits for an answer if the request has one, but not for long. */
void watcher_tell(int request);

bool watcher_is_joined(void);

#endif
