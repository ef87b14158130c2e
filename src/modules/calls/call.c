#include "modules/calls/call.h"

#include "common/clock.h"
#include "mpi/comm.h"
#include "mpi/datatypes.h"

struct pins call_find_pins(MPI_Comm comm, int peer, MPI_Datatype datatype)
{
    const struct comm_state *state = comm ? comm_state_if_known(comm) : NULL;
    MPI_Count size = datatype ? datatype_size_if_known(datatype) : -1;
    return (struct pins){.has_comm = state != NULL,
                         .has_size = size >= 0,
                         .world_rank = state ? members_world_rank(&state->peers, peer) : -1,
                         .size = (uint64_t)size};
}

uint64_t call_read_clock(void)
{
    uint64_t now = clock_nanoseconds();
    cycles_calibrate(now);
    return now;
}

void call_use_comm(const struct call *call)
{
    if (!call->comm || (call->cache && call->cache->mapped_comm == call->comm))
        return;
    if ((call->pins.has_comm || comm_state_of(call->comm)) && call->cache)
        call->cache->mapped_comm = call->comm;
}

static uint64_t element_size(const struct call *call)
{
    struct cache_datatype *line = call->cache ? cache_datatype(call->cache, call->datatype) : NULL;
    if (line && line->datatype == call->datatype)
        return line->size;
    uint64_t size = call->pins.has_size ? call->pins.size : (uint64_t)datatype_size(call->datatype);
    if (line)
        *line = (struct cache_datatype){call->datatype, size};
    return size;
}

uint64_t call_bytes(const struct call *call, MPI_Count count)
{
    /* MPI libraries may accept any datatype when nothing moves. */
    return count > 0 && call->peer != MPI_PROC_NULL ? (uint64_t)count * element_size(call) : 0;
}
