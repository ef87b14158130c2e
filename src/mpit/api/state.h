/* Who has MPI_T open, and the lock around it. */
#ifndef PVARIUM_MPIT_API_STATE_H
#define PVARIUM_MPIT_API_STATE_H

#include <stdbool.h>

/* The recorder's references and handles are kept apart from the application's, so that neither
 * can tell that the other has MPI_T open, or close it. */
enum mpit_client {
    MPIT_APPLICATION,
    MPIT_RECORDER,
    MPIT_CLIENTS
};

/* Both concern the calling thread. The second returns whom it acted as before. */
enum mpit_client mpit_client(void);
enum mpit_client mpit_act_as(enum mpit_client client);

/* A library's callback may wait for a lock that is held across its MPI_Init, its pvarium_publish or
 * a call that hangs. So the recorder's allocations can be made to fail for callbacks, with
 * MPI_T_ERR_CANNOT_INIT. Its later ones read their whole totals instead. This too is by thread. */
enum mpit_callbacks {
    MPIT_ALL_CALLBACKS,
    MPIT_OWN_CALLBACKS,
    MPIT_NO_CALLBACKS
};

void mpit_allow_callbacks(enum mpit_callbacks allowed);
bool mpit_allows_callback_of(const char *provider);

bool mpit_is_open(void);

/* Whether the application has asked to call MPI_T from several threads at once. */
bool mpit_is_threaded(void);

/* It nests, since the host may raise an event inside a call of ours. No callback of a library, and
 * none for our own events, runs under it. */
void mpit_lock(void);
void mpit_unlock(void);
bool mpit_is_locked_by_thread(void);

/* Starts the host's MPI_T at the first call, which must hold the lock. False if it would not
 * start: only our own variables exist then. */
bool mpit_reach_pmpi(void);

/* Call before the host shuts down, so that MPI_T still works afterwards. */
void mpit_outlive_finalize(void);

/* Closes the host's MPI_T for good, unless a client has MPI_T open. Only our own variables work
 * afterwards. */
void mpit_release_pmpi(void);

#endif
