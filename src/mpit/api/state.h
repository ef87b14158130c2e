/* Who has MPI_T open, and the lock around it. */
#ifndef PVARIUM_MPIT_API_STATE_H
#define PVARIUM_MPIT_API_STATE_H

#include <stdbool.h>

/* The work of MPI_T_init_thread and MPI_T_finalize. They return the thread level, and whether that
 * was the last reference. */
int mpit_add_reference(int required_level);
bool mpit_drop_reference(void);

bool mpit_is_open(void);

/* Whether the application has asked to call MPI_T from several threads at once. */
bool mpit_is_threaded(void);

/* It nests, since the MPI library may raise an event inside a call of ours. No callback of a
 * library, and none for our own events, runs under it. */
void mpit_lock(void);
void mpit_unlock(void);
bool mpit_is_locked_by_thread(void);

/* Starts the MPI library's MPI_T at the first call, which must hold the lock. False if it would not
 * start: only our own variables exist then. */
bool mpit_reach_pmpi(void);

/* Call before the MPI library shuts down, so that MPI_T still works afterwards. */
void mpit_outlive_finalize(void);

/* Closes the MPI library's MPI_T for good, unless the application has it open. Only our own
 * variables work afterwards. */
void mpit_release_pmpi(void);

#endif
