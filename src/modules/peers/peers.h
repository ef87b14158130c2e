/* What this rank has exchanged with each other process. Memory follows the peers that it talks to.
 * Needs no MPI. */
#ifndef PVARIUM_MODULES_PEERS_PEERS_H
#define PVARIUM_MODULES_PEERS_PEERS_H

#include "common/compiler.h"
#include "common/count.h"
#include "modules/peers/slot.h"
#include "record/items.h"

enum {
    SIZE_BUCKETS = 64
};

struct peer_sums {
    uint64_t message_sizes[SIZE_BUCKETS];
    struct peer total;   /* of all peers, with the next two */
    struct peer outside; /* all processes without a world rank */
    struct peer unknown; /* those that could not be told apart for lack of memory */
};

/* Written by the functions below alone. */
extern HIDDEN struct peer_sums peer_sums;

/* Makes its counters on first use. They last as long as the process. */
struct peer *peer_of(int world_rank);

/* The next new peers get these slots, and later ones the heap. */
void peers_use_table(struct peer_slot *slots, int count);

/* Takes no lock and allocates nothing. */
void peers_visit(void (*visit)(uintptr_t world_rank, void *peer, void *context), void *context);

/* NULL for a stranger. Takes no lock and allocates nothing. */
const struct peer *peer_if_known(int world_rank);
bool peer_has_traffic(int world_rank);

/* For a send that has been cancelled. */
void peer_take_back(struct peer *peer, uint64_t bytes);

ALWAYS_INLINE void peer_add(bool is_concurrent, struct peer *peer, enum flow flow, uint64_t bytes)
{
    count_add(is_concurrent, &peer->flows[flow].messages, 1);
    count_add(is_concurrent, &peer->flows[flow].bytes, bytes);
}

ALWAYS_INLINE void peer_count(bool is_concurrent, struct peer *peer, enum flow flow, uint64_t bytes)
{
    if (flow == FLOW_SENT)
        count_add(is_concurrent, peer_sums.message_sizes + size_class_of(bytes), 1);
    peer_add(is_concurrent, peer, flow, bytes);
    peer_add(is_concurrent, &peer_sums.total, flow, bytes);
}

#endif
