#include "modules/peers/peers.h"

#include "common/keymap.h"
#include "common/log.h"

#include <pthread.h>
#include <stdlib.h>

struct peer_sums peer_sums;

static struct {
    pthread_mutex_t lock;
    struct keymap by_world_rank;
} peers = {.lock = PTHREAD_MUTEX_INITIALIZER};

static struct peer *find(int world_rank)
{
    return keymap_find(&peers.by_world_rank, (uintptr_t)world_rank);
}

static struct peer *add(int world_rank)
{
    struct peer *peer = calloc(1, sizeof *peer);
    if (peer && keymap_put(&peers.by_world_rank, (uintptr_t)world_rank, peer))
        return peer;
    free(peer);
    LOG_FIRST_TIME("out of memory: some peers go uncounted");
    return &peer_sums.unknown;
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
