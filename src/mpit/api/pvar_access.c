/* Starting, stopping, reading and writing pvars. Only the MPI library's variables take the lock. */
#include "mpit/api/mpit.h"
#include "mpit/api/sessions.h"
#include "mpit/api/state.h"
#include "mpit/registry/pvar_cells.h"

enum operation {
    START,
    STOP,
    RESET,
    READ,
    WRITE,
    READRESET
};

static int switch_on_pmpi(struct mpit_pvar_handle *pvar, bool running)
{
    if (pvar->pmpi_started == running)
        return MPI_SUCCESS;
    int status =
        (running ? pmpi.T_pvar_start : pmpi.T_pvar_stop)(pvar->pmpi_session, pvar->pmpi_handle);
    if (status == MPI_SUCCESS)
        pvar->pmpi_started = running;
    return status;
}

static int call_pmpi(struct mpit_pvar_handle *pvar, enum operation operation, void *buffer)
{
    if (pvar->pmpi_handle == MPI_T_PVAR_HANDLE_NULL)
        return MPI_T_ERR_INVALID_HANDLE;
    switch (operation) {
    case RESET:
        return pmpi.T_pvar_reset(pvar->pmpi_session, pvar->pmpi_handle);
    case READ:
        return pmpi.T_pvar_read(pvar->pmpi_session, pvar->pmpi_handle, buffer);
    case WRITE:
        return pmpi.T_pvar_write(pvar->pmpi_session, pvar->pmpi_handle, buffer);
    case READRESET:
        return pmpi.T_pvar_readreset(pvar->pmpi_session, pvar->pmpi_handle, buffer);
    default:
        return switch_on_pmpi(pvar, operation == START);
    }
}

static int on_pmpi(struct mpit_pvar_handle *pvar, enum operation operation, void *buffer)
{
    /* A signal handler that has interrupted MPI_T would wait forever for the MPI library's own
     * lock. */
    if (mpit_is_locked_by_thread() && !pvar->is_recorders)
        return MPI_T_ERR_INVALID;
    mpit_lock();
    int status =
        item_pmpi_code(pvar->item, call_pmpi(pvar, operation, buffer), MPI_T_ERR_INVALID_HANDLE);
    mpit_unlock();
    return status;
}

static inline enum pvarium_status on_view(struct pvar_view *view, enum operation operation,
                                          void *buffer)
{
    if (operation == READ)
        return pvar_view_read(view, buffer);
    if (operation == WRITE)
        return pvar_view_write(view, buffer);
    if (operation == START || operation == STOP)
        return pvar_view_set_running(view, operation == START);
    return pvar_view_reset(view, buffer);
}

static inline int perform(struct mpit_pvar_handle *pvar, enum operation operation, void *buffer)
{
    if (!pvar->item->own)
        return on_pmpi(pvar, operation, buffer);
    if (pvar->is_bound && !refcount_enter(&pvar->object_refcount, 1))
        return MPI_T_ERR_INVALID_HANDLE;
    enum pvarium_status status = on_view(&pvar->view, operation, buffer);
    if (pvar->is_bound)
        refcount_leave(&pvar->object_refcount);
    return status == PVARIUM_OK ? MPI_SUCCESS : mpit_code_of(status, MPI_T_ERR_INVALID_HANDLE);
}

static inline int refusal(const struct item *item, enum operation operation, const void *buffer)
{
    if (operation >= READ && !buffer)
        return MPI_T_ERR_INVALID;
    if (operation == START || operation == STOP)
        return item->continuous ? MPI_T_ERR_PVAR_NO_STARTSTOP : MPI_SUCCESS;
    if (operation == READRESET && !item->atomic)
        return MPI_T_ERR_PVAR_NO_ATOMIC;
    return operation != READ && item->readonly ? MPI_T_ERR_PVAR_NO_WRITE : MPI_SUCCESS;
}

static inline int on_one(MPI_T_pvar_session session, MPI_T_pvar_handle handle,
                         enum operation operation, void *buffer)
{
    struct mpit_pvar_handle *pvar = mpit_find_pvar_handle(session, handle);
    if (!pvar)
        return mpit_code_for_missing_handle(session);
    int status = refusal(pvar->item, operation, buffer);
    return status == MPI_SUCCESS ? perform(pvar, operation, buffer) : status;
}

/* MPI_T_PVAR_ALL_HANDLES passes over the handles that would refuse. */
static int perform_if_able(struct mpit_pvar_handle *pvar, int operation)
{
    return refusal(pvar->item, (enum operation)operation, NULL) == MPI_SUCCESS
               ? perform(pvar, (enum operation)operation, NULL)
               : MPI_SUCCESS;
}

static int on_one_or_all(MPI_T_pvar_session session, MPI_T_pvar_handle handle,
                         enum operation operation)
{
    if (handle != pmpi.all_handles)
        return on_one(session, handle, operation, NULL);
    return mpit_visit_pvar_handles(session, perform_if_able, (int)operation,
                                   operation == RESET ? MPI_T_ERR_PVAR_NO_WRITE
                                                      : MPI_T_ERR_PVAR_NO_STARTSTOP);
}

int mpit_pvar_start(MPI_T_pvar_session session, MPI_T_pvar_handle handle)
{
    return on_one_or_all(session, handle, START);
}

int mpit_pvar_stop(MPI_T_pvar_session session, MPI_T_pvar_handle handle)
{
    return on_one_or_all(session, handle, STOP);
}

int mpit_pvar_reset(MPI_T_pvar_session session, MPI_T_pvar_handle handle)
{
    return on_one_or_all(session, handle, RESET);
}

/* Apart, so that the common path saves no registers. */
__attribute__((noinline)) static int read_any(MPI_T_pvar_session session, MPI_T_pvar_handle handle,
                                              void *buf)
{
    int status = on_one(session, handle, READ, buf);
    return status == MPI_SUCCESS ? status : mpit_standard_code(status);
}

/* Profilers call this one in loops, so it has no guard: an open handle proves that MPI_T is open.
 */
int mpit_pvar_read(MPI_T_pvar_session session, MPI_T_pvar_handle handle, void *buf)
{
    const struct mpit_pvar_handle *pvar = mpit_find_pvar_handle(session, handle);
    if (!pvar || !pvar->view.is_stored_number || !buf ||
        !refcount_take_seat(&pvar->view.pvar->refcount, pvar->view.generation))
        return read_any(session, handle, buf);
    struct refcount *refcount = &pvar->view.pvar->refcount;
    cell_show_stored(&pvar->view, buf, 0);
    refcount_leave_seat(refcount);
    return MPI_SUCCESS;
}

int mpit_pvar_write(MPI_T_pvar_session session, MPI_T_pvar_handle handle, const void *buf)
{
    return on_one(session, handle, WRITE, (void *)buf);
}

int mpit_pvar_readreset(MPI_T_pvar_session session, MPI_T_pvar_handle handle, void *buf)
{
    return on_one(session, handle, READRESET, buf);
}
