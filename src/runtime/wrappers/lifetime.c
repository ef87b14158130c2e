#include "runtime/wrappers/lifetime.h"

#include "common/array.h"
#include "modules/collectives/state.h"
#include "modules/communicators/items.h"
#include "modules/sites/cache.h"
#include "mpi/cache.h"
#include "mpi/comm.h"
#include "mpi/datatypes.h"
#include "mpi/guard.h"
#include "mpi/mode.h"
#include "mpi/window.h"
#include "mpi/world.h"
#include "mpit/api/objects.h"
#include "runtime/wrappers/requests.h"

static void forget_comm(MPI_Comm comm)
{
    if (comm_state_if_mapped(comm)) {
        cache_forget_comm(comm);
        site_cache_forget(comm, (MPI_Datatype){0});
    }
    comm_item_note_maker(comm, 0);
    comm_forget(comm);
}

void lifetime_comm_made(const struct call *call, MPI_Comm comm)
{
    /* The handle's last owner may have ended with its session, unfreed. */
    coll_state_abandon(comm);
    forget_comm(comm);
    if (comm == MPI_COMM_NULL)
        return;
    comm_note_made(comm);
    comm_item_note_maker(comm, call->site >> ACTIVITY_SITE_SHIFT);
}

void lifetime_comm_duplicated(const struct call *call, MPI_Comm comm, MPI_Comm original)
{
    if (!comm_has_threads(original)) {
        lifetime_comm_made(call, comm);
        return;
    }
    comm_note_duplicate_of_threads(comm, original);
    cache_forget_comm(comm);
}

void lifetime_comm_promised(const struct call *call, MPI_Comm comm)
{
    lifetime_comm_made(call, comm);
    comm_note_promised(comm);
}

void lifetime_comm_joined(const struct call *call, MPI_Comm comm)
{
    world_note_outsiders();
    lifetime_comm_made(call, comm);
}

int lifetime_comm_set_name(MPI_Comm comm, const char *name)
{
    enum guard outer = guard_enter();
    int status = pmpi.Comm_set_name(comm, name);
    if (guard_leave(status, outer)) {
        comm_note_renamed(comm);
        site_cache_forget(comm, (MPI_Datatype){0});
    }
    return status;
}

/* An attribute's destructor may still use the communicator, so it is best forgotten afterwards. But
 * by then a concurrent thread may have been given the handle. */
static int end_comm(MPI_Comm *comm, int (*end)(MPI_Comm *))
{
    if (!comm || *comm == MPI_COMM_WORLD || *comm == MPI_COMM_SELF)
        return end(comm);
    MPI_Comm ended = *comm;
    mpit_comm_ends(ended);
    /* Its other threads may be in their last calls. The state goes when the handle comes back. */
    if (comm_has_threads(ended))
        return end(comm);
    coll_state_destroy(ended);
    if (traffic_is_serial()) {
        int status = coll_state_end_comm(comm, end);
        forget_comm(ended);
        return status;
    }
    forget_comm(ended);
    int status = coll_state_end_comm(comm, end);
    cache_forget_comm(ended);
    comm_forget_own(ended);
    return status;
}

int lifetime_comm_free(MPI_Comm *comm)
{
    return end_comm(comm, pmpi.Comm_free);
}

int lifetime_comm_disconnect(MPI_Comm *comm)
{
    return end_comm(comm, pmpi.Comm_disconnect);
}

int lifetime_win_free(MPI_Win *win)
{
    if (win) {
        mpit_window_ends(*win);
        window_forget(*win);
    }
    return pmpi.Win_free(win);
}

int lifetime_start(MPI_Request *request)
{
    if (!pmpi.quirks.start_replaces_requests || !request)
        return pmpi.Start(request);
    MPI_Request before = *request;
    int status = pmpi.Start(request);
    request_follow(before, *request);
    return status;
}

int lifetime_startall(int count, MPI_Request *requests)
{
    if (!pmpi.quirks.start_replaces_requests || !requests || count <= 0)
        return pmpi.Startall(count, requests);
    MPI_Request few[64];
    size_t size = (size_t)count * sizeof(MPI_Request);
    MPI_Request *before = count <= ARRAY_LENGTH(few) ? few : malloc(size);
    if (before)
        memcpy(before, requests, size);
    int status = pmpi.Startall(count, requests);
    for (int i = 0; before && i < count; i++)
        request_follow(before[i], requests[i]);
    if (before != few)
        free(before);
    return status;
}

int lifetime_request_free(MPI_Request *request)
{
    if (request)
        request_forget(*request);
    return pmpi.Request_free(request);
}

static void forget_datatype(MPI_Datatype datatype)
{
    datatype_forget(datatype);
    cache_forget_datatype(datatype);
    site_cache_forget((MPI_Comm){0}, datatype);
}

/* So that its size is known before a call that another thread may free it under. */
static void note_usable(MPI_Datatype datatype)
{
    if (traffic_is_serial())
        forget_datatype(datatype);
    else
        datatype_learn(datatype);
}

int lifetime_type_commit(MPI_Datatype *datatype)
{
    enum guard outer = guard_enter();
    int status = pmpi.Type_commit(datatype);
    if (guard_leave(status, outer))
        note_usable(*datatype);
    return status;
}

int lifetime_type_dup(MPI_Datatype datatype, MPI_Datatype *made)
{
    enum guard outer = guard_enter();
    int status = pmpi.Type_dup(datatype, made);
    if (guard_leave(status, outer))
        note_usable(*made);
    return status;
}

int lifetime_type_free(MPI_Datatype *datatype)
{
    if (datatype)
        forget_datatype(*datatype);
    return pmpi.Type_free(datatype);
}
