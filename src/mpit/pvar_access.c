/* Starting, stopping, reading and writing pvars. On our own variables none of this takes the
 * lock, so it works in a signal handler. Ours are all read-only, so writes only reach the host. */
#include "mpit/mpit.h"
#include "mpit/shared.h"
#include "mpit/state.h"

static int unlock_and_return(int status)
{
    mpit_unlock();
    return status;
}

#define ON_HOST(function, pvar, ...)                                                               \
    (mpit_lock(),                                                                                  \
     unlock_and_return(host.function((pvar)->host_session, (pvar)->host_handle, ##__VA_ARGS__)))

/* Leaves alone a handle that is continuous or already in that state. */
static int set_running(struct mpit_pvar_handle *pvar, bool running)
{
    if (pvar->continuous)
        return MPI_SUCCESS;
    if (pvar->view.pvar) {
        pvar_view_set_running(&pvar->view, running);
        return MPI_SUCCESS;
    }
    if (pvar->host_started == running)
        return MPI_SUCCESS;
    int status = running ? ON_HOST(T_pvar_start, pvar) : ON_HOST(T_pvar_stop, pvar);
    if (status == MPI_SUCCESS)
        pvar->host_started = running;
    return status;
}

static int start(struct mpit_pvar_handle *pvar)
{
    return set_running(pvar, true);
}

static int stop(struct mpit_pvar_handle *pvar)
{
    return set_running(pvar, false);
}

static int start_or_stop(MPI_T_pvar_session session, MPI_T_pvar_handle handle,
                         int (*change)(struct mpit_pvar_handle *))
{
    if (handle == host.all_handles)
        return mpit_visit_pvar_handles(session, change, MPI_T_ERR_PVAR_NO_STARTSTOP);
    struct mpit_pvar_handle *pvar;
    int status = mpit_find_pvar_handle(session, handle, &pvar);
    if (status != MPI_SUCCESS)
        return status;
    return pvar->continuous ? MPI_T_ERR_PVAR_NO_STARTSTOP : change(pvar);
}

int mpit_pvar_start(MPI_T_pvar_session session, MPI_T_pvar_handle handle)
{
    return start_or_stop(session, handle, start);
}

int mpit_pvar_stop(MPI_T_pvar_session session, MPI_T_pvar_handle handle)
{
    return start_or_stop(session, handle, stop);
}

static int reset_if_writable(struct mpit_pvar_handle *pvar)
{
    return pvar->readonly ? MPI_SUCCESS : ON_HOST(T_pvar_reset, pvar);
}

int mpit_pvar_reset(MPI_T_pvar_session session, MPI_T_pvar_handle handle)
{
    if (handle == host.all_handles)
        return mpit_visit_pvar_handles(session, reset_if_writable, MPI_T_ERR_PVAR_NO_WRITE);
    struct mpit_pvar_handle *pvar;
    int status = mpit_find_pvar_handle(session, handle, &pvar);
    if (status != MPI_SUCCESS)
        return status;
    return pvar->readonly ? MPI_T_ERR_PVAR_NO_WRITE : reset_if_writable(pvar);
}

static int find_for_transfer(MPI_T_pvar_session session, MPI_T_pvar_handle handle, const void *buf,
                             struct mpit_pvar_handle **pvar)
{
    int status = mpit_find_pvar_handle(session, handle, pvar);
    return status == MPI_SUCCESS && !buf ? MPI_T_ERR_INVALID : status;
}

int mpit_pvar_read(MPI_T_pvar_session session, MPI_T_pvar_handle handle, void *buf)
{
    struct mpit_pvar_handle *pvar;
    int status = find_for_transfer(session, handle, buf, &pvar);
    if (status != MPI_SUCCESS)
        return status;
    if (!pvar->view.pvar)
        return ON_HOST(T_pvar_read, pvar, buf);
    return pvar_view_read(&pvar->view, buf) ? MPI_SUCCESS : MPI_T_ERR_MEMORY;
}

int mpit_pvar_write(MPI_T_pvar_session session, MPI_T_pvar_handle handle, const void *buf)
{
    struct mpit_pvar_handle *pvar;
    int status = find_for_transfer(session, handle, buf, &pvar);
    if (status != MPI_SUCCESS)
        return status;
    return pvar->readonly ? MPI_T_ERR_PVAR_NO_WRITE : ON_HOST(T_pvar_write, pvar, buf);
}

int mpit_pvar_readreset(MPI_T_pvar_session session, MPI_T_pvar_handle handle, void *buf)
{
    struct mpit_pvar_handle *pvar;
    int status = find_for_transfer(session, handle, buf, &pvar);
    if (status != MPI_SUCCESS)
        return status;
    if (!pvar->atomic)
        return MPI_T_ERR_PVAR_NO_ATOMIC;
    return pvar->readonly ? MPI_T_ERR_PVAR_NO_WRITE : ON_HOST(T_pvar_readreset, pvar, buf);
}
