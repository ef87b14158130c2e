/* Where changes of cvars travel between hosts, and where those that need agreement take effect. */
#ifndef PVARIUM_RUNTIME_RECORDER_COMMIT_H
#define PVARIUM_RUNTIME_RECORDER_COMMIT_H

#include "mpi/team.h"

#include <stdbool.h>

/* Collective, at a sync point. Every branch rests on a vote, so no rank's trouble leaves another
 * waiting. Returns whether any change was settled. */
bool commit_changes(struct team team);

#endif
