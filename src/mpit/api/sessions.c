#include "mpit/api/sessions.h"

#include "mpi/world.h"
#include "mpit/api/catalog.h"
#include "mpit/api/mpit.h"
#include "mpit/api/pmpi_variables.h"
#include "mpit/api/state.h"

struct session {
    MPI_T_pvar_session
        pmpi_session; /* made for the first handle on a variable of the MPI library's */
    bool is_recorders;
};

static struct handle_table sessions;
struct handle_table mpit_pvar_handles;

static struct {
    struct mpit_pvar_handle *_Atomic bound;
    /* A visitor holds handles without the lock, so freed ones wait here until there is none. */
    struct mpit_pvar_handle *retired;
    _Atomic unsigned visitors;
} lists;

static bool may_free_on_pmpi(void)
{
    int finalized = 0;
    if (pmpi.quirks.frees_crash_after_finalize)
        pmpi.Finalized(&finalized);
    return !finalized;
}

static struct session *find_session(MPI_T_pvar_session session)
{
    return handle_find(&sessions, NO_OWNER, (uintptr_t)session);
}

int mpit_code_for_missing_handle(MPI_T_pvar_session session)
{
    if (!mpit_is_open())
        return MPI_T_ERR_NOT_INITIALIZED;
    return find_session(session) ? MPI_T_ERR_INVALID_HANDLE : MPI_T_ERR_INVALID_SESSION;
}

int mpit_visit_pvar_handles(MPI_T_pvar_session session,
                            int (*visit)(struct mpit_pvar_handle *handle, int argument),
                            int argument, int error_if_any_fails)
{
    if (!find_session(session))
        return MPI_T_ERR_INVALID_SESSION;
    int status = MPI_SUCCESS;
    lists.visitors++;
    for (uintptr_t token = 0;
         (token = handle_next(&mpit_pvar_handles, (uintptr_t)session, token));) {
        struct mpit_pvar_handle *pvar = handle_find(&mpit_pvar_handles, (uintptr_t)session, token);
        if (pvar && visit(pvar, argument) != MPI_SUCCESS &&
            handle_find(&mpit_pvar_handles, (uintptr_t)session, token))
            status = error_if_any_fails;
    }
    lists.visitors--;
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
    *created = (struct session){.pmpi_session = MPI_T_PVAR_SESSION_NULL};
    uintptr_t token = handle_open(&sessions, NO_OWNER, created);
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
    for (uintptr_t token = 0;
         (token = handle_next(&mpit_pvar_handles, (uintptr_t)*session, token));)
        mpit_pvar_handle_free(*session,
                              &(MPI_T_pvar_handle){MPIT_HANDLE(MPI_T_pvar_handle, token)});
    if (found->pmpi_session != MPI_T_PVAR_SESSION_NULL && may_free_on_pmpi())
        pmpi.T_pvar_session_free(&found->pmpi_session);
    handle_close(&sessions, (uintptr_t)*session);
    free(found);
    *session = MPI_T_PVAR_SESSION_NULL;
    return MPI_SUCCESS;
}

int mpit_create_recorders_session(MPI_T_pvar_session *session)
{
    int status = mpit_pvar_session_create(session);
    if (status == MPI_SUCCESS)
        find_session(*session)->is_recorders = true;
    return status;
}

void mpit_free_sessions(void)
{
    for (uintptr_t token = 0; (token = handle_next(&sessions, NO_OWNER, token));) {
        MPI_T_pvar_session session = MPIT_HANDLE(MPI_T_pvar_session, token);
        if (!find_session(session)->is_recorders)
            mpit_pvar_session_free(&session);
    }
}

static void release_pmpi_handle(struct mpit_pvar_handle *pvar)
{
    if (pvar->pmpi_handle != MPI_T_PVAR_HANDLE_NULL && may_free_on_pmpi())
        pmpi.T_pvar_handle_free(pvar->pmpi_session, &pvar->pmpi_handle);
    pvar->pmpi_handle = MPI_T_PVAR_HANDLE_NULL;
}

static struct mpit_pvar_handle *take_bound(bool (*matches)(const struct binding *, const void *),
                                           const void *object)
{
    struct mpit_pvar_handle *previous = NULL, *pvar = lists.bound;
    for (; pvar && !matches(&pvar->binding, object); pvar = pvar->next)
        previous = pvar;
    if (pvar && previous)
        previous->next = pvar->next;
    else if (pvar)
        lists.bound = pvar->next;
    return pvar;
}

void mpit_end_bound_handles(bool (*matches)(const struct binding *binding, const void *object),
                            const void *object)
{
    if (!lists.bound)
        return;
    mpit_lock();
    for (struct mpit_pvar_handle *pvar; (pvar = take_bound(matches, object));) {
        release_pmpi_handle(pvar);
        lists.visitors++;
        mpit_unlock();
        refcount_close(&pvar->object_refcount);
        mpit_lock();
        lists.visitors--;
    }
    mpit_unlock();
}

static bool is_same(const struct binding *binding, const void *other)
{
    return binding == other;
}

static void retire(struct mpit_pvar_handle *pvar)
{
    if (pvar->is_bound)
        take_bound(is_same, &pvar->binding);
    release_pmpi_handle(pvar);
    pvar->next = lists.retired;
    lists.retired = pvar;
    while (lists.retired && lists.visitors == 0) {
        pvar = lists.retired;
        lists.retired = pvar->next;
        if (pvar->item->own)
            pvar_view_close(&pvar->view);
        free(pvar);
    }
}

static int open_on_pmpi(struct session *session, struct mpit_pvar_handle *pvar, int *count)
{
    if (pmpi_pvar_needs_transport(pvar->item->name)) {
        if (!world_is_open() || !pmpi_uses_fragile_transport())
            return MPI_T_ERR_INVALID;
        pvar->is_bound = true;
    }
    if (session->pmpi_session == MPI_T_PVAR_SESSION_NULL &&
        pmpi.T_pvar_session_create(&session->pmpi_session) != MPI_SUCCESS)
        return MPI_T_ERR_OUT_OF_SESSIONS;
    pvar->pmpi_session = session->pmpi_session;
    return pmpi.T_pvar_handle_alloc(pvar->pmpi_session, pvar->item->pmpi_index,
                                    pvar->binding.address, &pvar->pmpi_handle, count);
}

static int open_own(struct mpit_pvar_handle *pvar, int *count)
{
    struct registry_entry *own = pvar->item->own;
    struct pvar_view_options options = {.comm = pvar->binding.address,
                                        .integer_timers = mpit_integer_timers};
    /* For the library's callbacks, which may use MPI_T themselves. */
    mpit_unlock();
    enum pvarium_status status = pvar_view_open(&pvar->view, own, options);
    mpit_lock();
    *count = pvar->view.query.count;
    return mpit_code_of(status, MPI_T_ERR_INVALID_INDEX);
}

static int open_pvar(struct session *session, void *object, struct mpit_pvar_handle *pvar,
                     int *count)
{
    int status = binding_set(&pvar->binding, pvar->item->bind, object);
    pvar->is_bound = pvar->item->bind != MPI_T_BIND_NO_OBJECT;
    if (status == MPI_SUCCESS)
        status = pvar->item->own ? open_own(pvar, count)
                                 : item_pmpi_code(pvar->item, open_on_pmpi(session, pvar, count),
                                                  MPI_T_ERR_INVALID_INDEX);
    if (status == MPI_SUCCESS && pvar->is_bound) {
        refcount_open(&pvar->object_refcount);
        pvar->next = lists.bound;
        lists.bound = pvar;
    }
    return status;
}

int mpit_pvar_handle_alloc(MPI_T_pvar_session session, int pvar_index, void *obj_handle,
                           MPI_T_pvar_handle *handle, int *count)
{
    /* Real clients use both even after a failure. */
    MPIT_GIVE(handle, MPI_T_PVAR_HANDLE_NULL);
    MPIT_GIVE(count, 0);
    if (!handle || !count)
        return MPI_T_ERR_INVALID;
    struct session *owner = find_session(session);
    if (!owner)
        return MPI_T_ERR_INVALID_SESSION;
    const struct item *item = mpit_item(ENTRY_PVAR, pvar_index);
    if (!item)
        return MPI_T_ERR_INVALID_INDEX;

    struct mpit_pvar_handle *pvar = malloc(sizeof *pvar);
    if (!pvar)
        return MPI_T_ERR_MEMORY;
    *pvar = (struct mpit_pvar_handle){
        .item = item, .pmpi_handle = MPI_T_PVAR_HANDLE_NULL, .is_recorders = owner->is_recorders};
    int elements = 0;
    int status = open_pvar(owner, obj_handle, pvar, &elements);
    if (status != MPI_SUCCESS) {
        free(pvar);
        return status;
    }
    uintptr_t token = handle_open(&mpit_pvar_handles, (uintptr_t)session, pvar);
    if (!token) {
        retire(pvar);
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
    struct mpit_pvar_handle *pvar = mpit_find_pvar_handle(session, *handle);
    if (!pvar)
        return mpit_code_for_missing_handle(session);
    handle_close(&mpit_pvar_handles, (uintptr_t)*handle);
    retire(pvar);
    *handle = MPI_T_PVAR_HANDLE_NULL;
    return MPI_SUCCESS;
}
