#include "modules/peers/variables.h"

#include "modules/module.h"
#include "modules/peers/peers.h"
#include "mpi/comm.h"
#include "mpit/registry/labels.h"

/* The context is the offset of a counter in struct peer. */
static int read_peers(const struct pvarium_query *query, uint64_t *values)
{
    const struct comm_state *state = comm_state_if_mapped(*(const MPI_Comm *)query->comm);
    if (!state)
        return PVARIUM_INVALID;
    size_t offset = *(const size_t *)query->context;
    for (int rank = 0; rank < query->count; rank++) {
        const char *peer = (const char *)peer_if_known(members_world_rank(&state->peers, rank));
        values[rank] = peer ? pvarium_load((const uint64_t *)(peer + offset)) : 0;
    }
    return PVARIUM_OK;
}

/* NOLINTBEGIN(bugprone-macro-parentheses): `counter` is a member's name */
#define BY_PEER(class, name, counter, unit, what)                                                  \
    PVARIUM_PVAR_CALLBACK(class | PVARIUM_PER_COMM, "peer_" name, read_peers, comm_count_peers,    \
                          (&(size_t){offsetof(struct peer, counter)}), unit,                       \
                          what " each rank of the communicator, or of its remote group, on "       \
                               "whichever communicator or window."),                               \
        PVARIUM_PVAR(class, "total_" name, &peer_sums.total.counter, unit, what " any process."),  \
        PVARIUM_PVAR(class, "outside_" name, &peer_sums.outside.counter, unit,                     \
                     what " spawned or connected processes.")
/* NOLINTEND(bugprone-macro-parentheses) */

static const struct pvarium_row rows[] = {
    TRAFFIC_CATEGORY,
    BY_PEER(PVARIUM_COUNTER, "messages_sent", flows[FLOW_SENT].messages, "messages",
            "Point-to-point messages sent to"),
    BY_PEER(PVARIUM_AGGREGATE, "bytes_sent", flows[FLOW_SENT].bytes, "bytes",
            "Point-to-point bytes sent to"),
    BY_PEER(PVARIUM_COUNTER, "puts", flows[FLOW_PUT].messages, "operations",
            "One-sided puts and accumulates to"),
    BY_PEER(PVARIUM_AGGREGATE, "bytes_put", flows[FLOW_PUT].bytes, "bytes",
            "Bytes of one-sided puts and accumulates to"),
    BY_PEER(PVARIUM_COUNTER, "gets", flows[FLOW_GOT].messages, "operations",
            "One-sided gets and fetches from"),
    BY_PEER(PVARIUM_AGGREGATE, "bytes_got", flows[FLOW_GOT].bytes, "bytes",
            "Bytes of one-sided gets and fetches from"),
    PVARIUM_PVAR_ARRAY(PVARIUM_COUNTER, "message_sizes", peer_sums.message_sizes, SIZE_BUCKETS,
                       "messages",
                       "Log2 histogram of the point-to-point messages sent. Element 0 counts empty "
                       "ones, and element k those of 2^(k-1) to 2^k - 1 bytes: 1, 2-3, 4-7 and so "
                       "on. The sum is total_messages_sent."),
};

const struct pvarium_table peers_table = PVARIUM_TABLE(OWN_PROVIDER, rows);
