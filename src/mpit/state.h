/* Who has MPI_T open, and the lock around it. */
#ifndef PVARIUM_MPIT_STATE_H
#define PVARIUM_MPIT_STATE_H

#include <stdbool.h>

/* The recorder's references and handles are kept apart from the application's, so that neither
 * can tell that the other has MPI_T open, or close it. */
enum mpit_client {
    MPIT_APPLICATION,
    MPIT_RECORDER,
    MPIT_CLIENTS
};

/* Both concern the calling thread. */
enum mpit_client mpit_client(void);
void mpit_act_as(enum mpit_client client);

bool mpit_is_open(void);
void mpit_lock(void);
void mpit_unlock(void);

/* False if the host's MPI_T would not start. Only our own variables exist then. */
bool mpit_has_host(void);

/* Call before the host's MPI_Finalize, so that MPI_T still works after it. */
void mpit_outlive_finalize(void);

#endif
