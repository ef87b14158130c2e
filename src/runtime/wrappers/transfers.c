#include "runtime/wrappers/transfers.h"

#include "modules/calls/files.h"
#include "mpi/window.h"

#include <sys/param.h>

/* Those of a world rank, of MEMBER_OUTSIDE, or of a negative number for unknown. */
static struct peer *peer_at(int world_rank)
{
    if (world_rank < 0)
        return &peer_sums.unknown;
    return world_rank == MEMBER_OUTSIDE ? &peer_sums.outside : peer_of(world_rank);
}

struct peer *transfer_peer(const struct call *call)
{
    if (call->pins.has_comm)
        return peer_at(call->pins.world_rank);
    const struct comm_state *state = comm_state_of(call->comm);
    return peer_at(state ? members_world_rank(&state->peers, call->peer) : -1);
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

static MPI_Count bytes_in(const MPI_Status *status)
{
    int few = 0;
    pmpi.Get_count(status, MPI_BYTE, &few);
    MPI_Count bytes = few;
    if (few == MPI_UNDEFINED)
        pmpi.Get_elements_x(status, MPI_BYTE, &bytes);
    return bytes;
}

void transfer_arrival(struct call *call, const MPI_Status *status)
{
    call_use_comm(call);
    MPI_Count bytes = status ? bytes_in(status) : 0;
    call_add_bytes(call, bytes > 0 ? (uint64_t)bytes : 0);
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
    MPI_Count reported = status && most > 0 ? bytes_in(status) : 0;
    call_add_bytes(call, reported > 0 ? MIN((uint64_t)reported, most) : 0);
}

static void access_target(struct call *call, MPI_Count count, MPI_Win window, bool puts, bool gets)
{
    if (call->peer == MPI_PROC_NULL)
        return;
    const struct members *targets = window_members(window);
    struct peer *peer = peer_at(targets ? members_world_rank(targets, call->peer) : -1);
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
