/* Making and freeing pvar sessions and their handles. */
#include "mpit/mpit.h"
#include "mpit/shared.h"
#include "mpit/state.h"
#include "registry/handles.h"

struct session {
    MPI_T_pvar_session host_session; /* made for the first handle on a variable of the host's */
};

static struct handle_table sessions; /* owned by clients */
static struct handle_table handles;  /* owned by sessions */

static struct session *find_session(MPI_T_pvar_session session)
{
    return handle_find(&sessions, mpit_client(), (uintptr_t)session);
}

int mpit_find_pvar_handle(MPI_T_pvar_session session, MPI_T_pvar_handle handle,
                          struct mpit_pvar_handle **found)
{
    if (!find_session(session))
        return MPI_T_ERR_INVALID_SESSION;
    *found = handle_find(&handles, (uintptr_t)session, (uintptr_t)handle);
    return *found ? MPI_SUCCESS : MPI_T_ERR_INVALID_HANDLE;
}

int mpit_visit_pvar_handles(MPI_T_pvar_session session,
                            int (*visit)(struct mpit_pvar_handle *handle), int error_if_any_fails)
{
    if (!find_session(session))
        return MPI_T_ERR_INVALID_SESSION;
    int status = MPI_SUCCESS;
    for (uintptr_t token = 0; (token = handle_next(&handles, (uintptr_t)session, token));)
        if (visit(handle_find(&handles, (uintptr_t)session, token)) != MPI_SUCCESS)
            status = error_if_any_fails;
    return status;
}

int mpit_pvar_session_create(MPI_T_pvar_session *session)
{
    if (!session)
        return MPI_T_ERR_INVALID;
    *session = MPI_T_PVAR_SESSION_NULL;
    struct session *created = malloc(sizeof *created);
    if (!created)
        return MPI_T_ERR_MEMORY;
    created->host_session = MPI_T_PVAR_SESSION_NULL;
    uintptr_t token = handle_open(&sessions, mpit_client(), created);
    if (!token) {
        free(created);
        return MPI_T_ERR_OUT_OF_SESSIONS;
    }
    *session = MPIT_HANDLE(MPI_T_pvar_session, token);
    return MPI_SUCCESS;
}

int mpit_pvar_session_free(MPI_T_pvar_session *session)
{
    if (!session)
        return MPI_T_ERR_INVALID;
    struct session *found = find_session(*session);
    if (!found)
        return MPI_T_ERR_INVALID_SESSION;
    for (uintptr_t token = 0; (token = handle_next(&handles, (uintptr_t)*session, token));)
        mpit_pvar_handle_free(*session,
                              &(MPI_T_pvar_handle){MPIT_HANDLE(MPI_T_pvar_handle, token)});
    if (found->host_session != MPI_T_PVAR_SESSION_NULL)
        host.T_pvar_session_free(&found->host_session);
    handle_close(&sessions, (uintptr_t)*session);
    free(found);
    *session = MPI_T_PVAR_SESSION_NULL;
    return MPI_SUCCESS;
}

void mpit_free_sessions(void)
{
    for (uintptr_t token = 0; (token = handle_next(&sessions, mpit_client(), token));)
        mpit_pvar_session_free(&(MPI_T_pvar_session){MPIT_HANDLE(MPI_T_pvar_session, token)});
}

/* An application may know that the transport is in use. The recorder asks for everything. */
static bool is_too_fragile(const char *name)
{
    const char *prefix = host.quirks.fragile_pvar_prefix;
    return mpit_client() == MPIT_RECORDER && prefix && text_begins_with(name, prefix);
}

static int open_on_host(struct session *session, int host_index, void *object,
                        struct mpit_pvar_handle *pvar, int *count)
{
    if (session->host_session == MPI_T_PVAR_SESSION_NULL &&
        host.T_pvar_session_create(&session->host_session) != MPI_SUCCESS)
        return MPI_T_ERR_OUT_OF_SESSIONS;
    pvar->host_session = session->host_session;
    return host.T_pvar_handle_alloc(pvar->host_session, host_index, object, &pvar->host_handle,
                                    count);
}

static int open_pvar(struct session *session, int pvar_index, void *object,
                     struct mpit_pvar_handle *pvar, int *count)
{
    char name[MPIT_NAME_SIZE];
    int length = sizeof name, bind, readonly, continuous, atomic;
    int status = mpit_pvar_get_info(pvar_index, name, &length, NULL, NULL, NULL, NULL, NULL, NULL,
                                    &bind, &readonly, &continuous, &atomic);
    if (status != MPI_SUCCESS)
        return status;
    if ((bind != MPI_T_BIND_NO_OBJECT && !object) || is_too_fragile(name))
        return MPI_T_ERR_INVALID;
    pvar->readonly = readonly;
    pvar->continuous = continuous;
    pvar->atomic = atomic;

    struct index_entry entry = mpit_entry(REGISTRY_PVARS, pvar_index);
    if (entry.own < 0)
        return open_on_host(session, entry.host, object, pvar, count);
    pvar_view_open(&pvar->view, registry_pvar(entry.own));
    *count = pvar->view.count;
    return MPI_SUCCESS;
}

static void destroy(struct mpit_pvar_handle *pvar)
{
    if (pvar->view.pvar)
        pvar_view_close(&pvar->view);
    else
        host.T_pvar_handle_free(pvar->host_session, &pvar->host_handle);
    free(pvar);
}

int mpit_pvar_handle_alloc(MPI_T_pvar_session session, int pvar_index, void *obj_handle,
                           MPI_T_pvar_handle *handle, int *count)
{
    if (!handle || !count)
        return MPI_T_ERR_INVALID;
    /* Real clients use both even after a failure. */
    *handle = MPI_T_PVAR_HANDLE_NULL;
    *count = 0;
    struct session *owner = find_session(session);
    if (!owner)
        return MPI_T_ERR_INVALID_SESSION;

    struct mpit_pvar_handle *pvar = calloc(1, sizeof *pvar);
    if (!pvar)
        return MPI_T_ERR_MEMORY;
    int elements = 0;
    int status = open_pvar(owner, pvar_index, obj_handle, pvar, &elements);
    if (status != MPI_SUCCESS) {
        free(pvar);
        return status;
    }
    uintptr_t token = handle_open(&handles, (uintptr_t)session, pvar);
    if (!token) {
        destroy(pvar);
        return MPI_T_ERR_OUT_OF_HANDLES;
    }
    *handle = MPIT_HANDLE(MPI_T_pvar_handle, token);
    *count = elements;
    return MPI_SUCCESS;
}

int mpit_pvar_handle_free(MPI_T_pvar_session session, MPI_T_pvar_handle *handle)
{
    if (!handle)
        return MPI_T_ERR_INVALID;
    struct mpit_pvar_handle *pvar;
    int status = mpit_find_pvar_handle(session, *handle, &pvar);
    if (status != MPI_SUCCESS)
        return status;
    handle_close(&handles, (uintptr_t)*handle);
    destroy(pvar);
    *handle = MPI_T_PVAR_HANDLE_NULL;
    return MPI_SUCCESS;
}
