#include "modules/calls/shares.h"

#include "mpi/comm.h"
#include "mpi/datatypes.h"

/* Each thread of a thread communicator has a rank of its own. */
static int rank_in(const struct call *call, const struct comm_state *state)
{
    int rank = state->rank;
    if (state->peers.are_threads)
        pmpi.Comm_rank(call->comm, &rank);
    return rank;
}

static int size_of(const struct call *call, const struct comm_state *state)
{
    int size = state->size;
    if (state->peers.are_threads)
        pmpi.Comm_size(call->comm, &size);
    return size;
}

/* NULL if another thread has freed the communicator meanwhile, against the rules. */
static struct comm_state *state_of(const struct call *call)
{
    struct cache *cache = call->cache;
    if (cache && cache->collective_comm == call->comm)
        return cache->collective_state;
    struct comm_state *state =
        call->pins.has_comm ? comm_state_if_mapped(call->comm) : comm_state_of(call->comm);
    if (cache && state && !state->is_inter) {
        cache->collective_comm = call->comm;
        cache->collective_state = state;
        cache->collective_ranks = (uint64_t)size_of(call, state);
    }
    return state;
}

void share_nothing(const struct call *call)
{
    state_of(call);
}

/* Collectives on one communicator come one at a time, so this needs no lock. */
static const struct neighbours *neighbours_of(const struct call *call)
{
    struct comm_state *state = state_of(call);
    if (state && !state->neighbours)
        state->neighbours = neighbours_create(call->comm, state->rank);
    return state ? state->neighbours : NULL;
}

/* `ranks` is NULL, or tells whom each block is for. */
static uint64_t sum_of(const struct call *call, struct blocks blocks, int length, const int *ranks)
{
    if (!blocks.datatypes && !ranks)
        return call_bytes(call, blocks_sum(blocks, length));
    MPI_Count sum = 0;
    for (int place = 0; place < length; place++) {
        MPI_Count count =
            ranks && ranks[place] == MPI_PROC_NULL ? 0 : blocks_count_at(blocks, place);
        if (count > 0)
            sum += blocks.datatypes ? count * datatype_size(blocks.datatypes[place]) : count;
    }
    return blocks.datatypes ? (uint64_t)sum : call_bytes(call, sum);
}

uint64_t share_own(const struct call *call, struct blocks blocks)
{
    const struct comm_state *state = state_of(call);
    if (call->peer == MPI_ROOT || call->peer == MPI_PROC_NULL)
        return 0;
    if (blocks_are_equal(blocks))
        return call_bytes(call, blocks.each);
    return state ? call_bytes(call, blocks_count_at(blocks, rank_in(call, state))) : 0;
}

uint64_t share_broadcast(const struct call *call, struct blocks blocks)
{
    state_of(call);
    return call_bytes(call, blocks.each);
}

uint64_t share_for_peers(const struct call *call, struct blocks blocks)
{
    const struct comm_state *state = state_of(call);
    return state ? sum_of(call, blocks,
                          state->is_inter ? rankmap_size(state->peers.map) : size_of(call, state),
                          NULL)
                 : 0;
}

uint64_t share_for_group(const struct call *call, struct blocks blocks)
{
    const struct comm_state *state = state_of(call);
    return state ? sum_of(call, blocks, size_of(call, state), NULL) : 0;
}

uint64_t share_for_neighbours(const struct call *call, struct blocks blocks)
{
    const struct neighbours *neighbours = neighbours_of(call);
    return neighbours ? sum_of(call, blocks, neighbours->count, neighbours->ranks) : 0;
}

uint64_t share_for_any_neighbour(const struct call *call, MPI_Count count)
{
    const struct neighbours *neighbours = neighbours_of(call);
    for (int i = 0; neighbours && i < neighbours->count; i++)
        if (neighbours->ranks[i] != MPI_PROC_NULL)
            return call_bytes(call, count);
    return 0;
}
