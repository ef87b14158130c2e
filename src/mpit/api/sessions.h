/* pvar sessions and their handles. */
#ifndef PVARIUM_MPIT_API_SESSIONS_H
#define PVARIUM_MPIT_API_SESSIONS_H

#include "common/compiler.h"
#include "mpit/api/binding.h"
#include "mpit/api/item.h"
#include "mpit/registry/handles.h"
#include "mpit/registry/pvar_view.h"

struct mpit_pvar_handle {
    const struct item *item;
    struct pvar_view view; /* if the item is ours */

    bool is_bound; /* it ends with its object, or with MPI */
    struct binding binding;
    struct refcount object_refcount; /* open until then, in generation 1 */

    /* If the item is the MPI library's. The lock guards them. */
    MPI_T_pvar_session pmpi_session;
    MPI_T_pvar_handle pmpi_handle; /* null once it has ended */
    bool pmpi_started;
    bool is_recorders; /* which holds the lock, and is in no signal handler */

    struct mpit_pvar_handle *next; /* among the bound ones, or once freed among the retired */
};

/* Owned by sessions. Only sessions.c changes it. */
extern HIDDEN struct handle_table mpit_pvar_handles;

/* These take no lock. Only a session's own handles are found, and never ALL_HANDLES. */
static inline struct mpit_pvar_handle *mpit_find_pvar_handle(MPI_T_pvar_session session,
                                                             MPI_T_pvar_handle handle)
{
    return handle_find(&mpit_pvar_handles, (uintptr_t)session, (uintptr_t)handle);
}

int mpit_code_for_missing_handle(MPI_T_pvar_session session);
int mpit_visit_pvar_handles(MPI_T_pvar_session session,
                            int (*visit)(struct mpit_pvar_handle *handle, int argument),
                            int argument, int error_if_any_fails);

/* Returns once none of the matching handles is in use. They stay allocated, and give errors. */
void mpit_end_bound_handles(bool (*matches)(const struct binding *binding, const void *object),
                            const void *object);

/* A session that the application's last MPI_T_finalize leaves alone. Call it with the lock held. */
int mpit_create_recorders_session(MPI_T_pvar_session *session);

/* Frees all that the application still holds. */
void mpit_free_sessions(void);

#endif
