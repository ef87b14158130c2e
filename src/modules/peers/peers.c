#include "modules/peers/peers.h"

#include "common/keymap.h"
#include "common/log.h"
#include "record/record.h"

#include <pthread.h>
#include <stdlib.h>

IN_RECORD struct peer_sums peer_sums;

static struct {
    pthread_mutex_t lock;
    struct keymap by_world_rank;
    struct peer_slot *next_slot;
    int free_slots;
} peers = {.lock = PTHREAD_MUTEX_INITIALIZER};

static struct peer *find(int world_rank)
{
    return keymap_find(&peers.by_world_rank, (uintptr_t)world_rank);
}

static struct peer *add(int world_rank)
{
    struct peer_slot *slot = peers.free_slots > 0 ? peers.next_slot : NULL;
    struct peer *peer = slot ? &slot->peer : calloc(1, sizeof *peer);
    if (slot)
        pvarium_store(&slot->rank_plus_one, (uint64_t)world_rank + 1);
    if (peer && keymap_put(&peers.by_world_rank, (uintptr_t)world_rank, peer)) {
        if (slot)
            peers.next_slot++, peers.free_slots--;
        return peer;
    }
    if (!slot)
        free(peer);
    LOG_FIRST_TIME("out of memory: some peers go uncounted");
    return &peer_sums.unknown;
}

void peers_use_table(struct peer_slot *slots, int count)
{
    pthread_mutex_lock(&peers.lock);
    peers.next_slot = slots;
    peers.free_slots = count;
    pthread_mutex_unlock(&peers.lock);
}

void peers_visit(void (*visit)(uintptr_t world_rank, void *peer, void *context), void *context)
{
    keymap_visit(&peers.by_world_rank, visit, context);
}

struct peer *peer_of(int world_rank)
{
    struct peer *peer = find(world_rank);
    if (peer)
        return peer;
    pthread_mutex_lock(&peers.lock);
    peer = find(world_rank);
    if (!peer)
        peer = add(world_rank);
    pthread_mutex_unlock(&peers.lock);
    return peer;
}

const struct peer *peer_if_known(int world_rank)
{
    return find(world_rank);
}

bool peer_has_traffic(int world_rank)
{
    const struct peer *peer = find(world_rank);
    for (enum flow flow = 0; peer && flow < FLOWS; flow++)
        if (pvarium_load(&peer->flows[flow].messages) > 0)
            return true;
    return false;
}

void peer_take_back(struct peer *peer, uint64_t bytes)
{
    pvarium_add(peer_sums.message_sizes + size_class_of(bytes), UINT64_MAX);
    for (struct peer **each = (struct peer *[]){peer, &peer_sums.total, NULL}; *each; each++) {
        pvarium_add(&(*each)->flows[FLOW_SENT].messages, UINT64_MAX);
        pvarium_add(&(*each)->flows[FLOW_SENT].bytes, -bytes);
    }
}
