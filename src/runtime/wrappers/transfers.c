#include "runtime/wrappers/transfers.h"

#include "modules/calls/files.h"
#include "mpi/status.h"
#include "mpi/window.h"

#include <sys/param.h>

struct peer *transfer_peer_at(int world_rank)
{
    if (world_rank < 0)
        return &peer_sums.unknown;
    return world_rank == MEMBER_OUTSIDE ? &peer_sums.outside : peer_of(world_rank);
}

struct peer *transfer_peer(const struct call *call)
{
    if (call->pins.has_comm)
        return transfer_peer_at(call->pins.world_rank);
    const struct comm_state *state = comm_state_of(call->comm);
    return transfer_peer_at(state ? members_world_rank(&state->peers, call->peer) : -1);
}

void transfer_send(struct call *call)
{
    if (call->peer == MPI_PROC_NULL)
        return;
    uint64_t bytes = call_bytes(call, call->count);
    struct peer *peer = transfer_peer(call);
    call_add_bytes(call, bytes);
    peer_count(call->is_concurrent, peer, FLOW_SENT, bytes);
    if (call->cache)
        *cache_destination(call->cache, call->comm, call->peer) =
            (struct cache_destination){call->comm, call->peer, peer};
}

void transfer_buffer(struct call *call, MPI_Count count)
{
    call_use_comm(call);
    call_add_bytes(call, call_bytes(call, count));
}

void transfer_source(const struct call *call, const MPI_Status *status)
{
    call_use_comm(call);
    if (status && call->shown_peer == MPI_ANY_SOURCE && call->timing != UNTIMED &&
        guard == GUARD_OPEN)
        activity_of_caller(call->is_concurrent)->peer = status->MPI_SOURCE;
}

void transfer_arrival(struct call *call, const MPI_Status *status)
{
    transfer_source(call, status);
    call_add_bytes(call, status ? status_bytes(status) : 0);
}

void transfer_read(struct call *call, MPI_File file, MPI_Count count)
{
    call_add_bytes(call, file_bytes_at(file, call->offset, call_bytes(call, count)));
}

void transfer_shared_read(struct call *call, MPI_File file, MPI_Count count,
                          const MPI_Status *status)
{
    uint64_t asked = call_bytes(call, count);
    uint64_t most = call->offset < 0 ? asked : file_bytes_at(file, call->offset, asked);
    call_add_bytes(call, status && most > 0 ? MIN(status_bytes(status), most) : most);
}

static void access_target(struct call *call, MPI_Count count, MPI_Win window, bool puts, bool gets)
{
    if (call->peer == MPI_PROC_NULL)
        return;
    const struct members *targets = window_members(window);
    struct peer *peer = transfer_peer_at(targets ? members_world_rank(targets, call->peer) : -1);
    uint64_t bytes = call_bytes(call, count);
    call_add_bytes(call, bytes);
    if (puts)
        peer_count(call->is_concurrent, peer, FLOW_PUT, bytes);
    if (gets)
        peer_count(call->is_concurrent, peer, FLOW_GOT, bytes);
}

void transfer_put(struct call *call, MPI_Count count, MPI_Win window)
{
    access_target(call, count, window, true, false);
}

void transfer_get(struct call *call, MPI_Count count, MPI_Win window)
{
    access_target(call, count, window, false, true);
}

void transfer_fetch(struct call *call, MPI_Count count, MPI_Win window, MPI_Op op)
{
    access_target(call, count, window, op != MPI_NO_OP, true);
}
