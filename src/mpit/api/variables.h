/* The category pvarium_mpit, and the cvars of ours that follow the MPI library's. */
#ifndef PVARIUM_MPIT_API_VARIABLES_H
#define PVARIUM_MPIT_API_VARIABLES_H

#include "mpit/api/item.h"

extern const struct pvarium_table mpit_table;

/* `follow` is called after each write of a cvar of the MPI library's, in the writer's thread. */
void mpit_follow_pmpi_writes(void (*follow)(const struct item *cvar));

/* Sets the followers from the environment, under their leaders' names. */
void mpit_follow_environment(void);

/* Call it after a tool's write, without the lock. Raises the event, and sets any follower. */
void mpit_announce_change(const struct item *cvar, const void *value, bool is_among_threads);

#endif
