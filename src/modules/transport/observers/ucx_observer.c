#include "modules/transport/observers/ucx_observer.h"

#include "common/keymap.h"
#include "modules/transport/observation.h"
#include "modules/transport/observers/ucx_lanes.h"

#include <pthread.h>
#include <stdlib.h>

struct peer_endpoint {
    uint64_t worker_id;              /* 0 if UCX does not tell */
    struct channel *_Atomic channel; /* set by the first send */
};

_Atomic ucx_endpoint ucx_noted[UCX_NOTED_SLOTS];

static struct {
    pthread_mutex_t lock; /* for the next three, except to find an endpoint */
    struct keymap endpoints;
    const void *workers[MOST_ADDRESSES];
    struct addresses worker_ids;
    atomic_bool has_seen_tcp, skips_disconnects;
} observer = {.lock = PTHREAD_MUTEX_INITIALIZER};

static struct peer_endpoint *find(ucx_endpoint endpoint)
{
    return keymap_find(&observer.endpoints, (uintptr_t)endpoint);
}

static void add_worker(void *worker)
{
    int count = observer.worker_ids.count;
    for (int i = 0; i < count; i++)
        if (observer.workers[i] == worker)
            return;
    addresses_add(&observer.worker_ids, ucx_id_of_worker(worker));
    if (observer.worker_ids.count > count)
        observer.workers[count] = worker;
}

static void add(ucx_endpoint endpoint, void *worker, void *address)
{
    add_worker(worker);
    struct peer_endpoint *peer = calloc(1, sizeof *peer);
    if (peer)
        peer->worker_id = ucx_id_in_address(address);
    if (peer && !keymap_put(&observer.endpoints, (uintptr_t)endpoint, peer))
        free(peer);
}

void ucx_observer_note_endpoint(void *worker, const struct ucx_endpoint_parameters *parameters,
                                ucx_endpoint endpoint)
{
    if (observation_phase() == OBSERVATION_OFF)
        return;
    pthread_mutex_lock(&observer.lock);
    free(keymap_take(&observer.endpoints, (uintptr_t)endpoint)); /* a closed one's, at this place */
    if (parameters->field_mask & UCX_FIELD_REMOTE_ADDRESS)
        add(endpoint, worker, parameters->address);
    pthread_mutex_unlock(&observer.lock);
    *ucx_noted_slot(endpoint) = NULL;
}

/* Runs inside a send, where the caller already has the right to touch the endpoint. Not inlined,
 * so that other sends do not pay for its stack. */
__attribute__((noinline)) static struct channel *open_channel(ucx_endpoint endpoint, uint64_t id)
{
    struct ucx_lanes lanes = {0};
    ucx_find_lanes(endpoint, &lanes);
    if (ucx_lanes_have_tcp(&lanes))
        observer.has_seen_tcp = true;
    char name[UCX_METHOD_NAME_SIZE];
    return channel_open(id, channels_intern(ucx_lanes_method(&lanes, name)));
}

void ucx_observer_note_send(ucx_endpoint endpoint)
{
    if (observation_phase() == OBSERVATION_RUNNING) {
        struct peer_endpoint *peer = find(endpoint);
        if (peer && !peer->channel)
            peer->channel = open_channel(endpoint, peer->worker_id);
        if (!channel_note_send(peer ? peer->channel : NULL))
            return;
    }
    atomic_store_explicit(ucx_noted_slot(endpoint), endpoint, memory_order_release);
}

bool ucx_observer_has_seen_tcp(void)
{
    return observer.has_seen_tcp;
}

void ucx_observer_skip_disconnects(void)
{
    observer.skips_disconnects = true;
}

bool ucx_observer_note_disconnect(ucx_endpoint endpoint)
{
    if (!find(endpoint))
        return false;
    /* A session that ends before MPI_Init takes its workers with it. */
    if (observation_phase() != OBSERVATION_RUNNING) {
        pthread_mutex_lock(&observer.lock);
        observer.worker_ids = (struct addresses){0};
        pthread_mutex_unlock(&observer.lock);
    }
    return observer.skips_disconnects;
}

static void add_own_addresses(struct addresses *own)
{
    pthread_mutex_lock(&observer.lock);
    *own = observer.worker_ids;
    pthread_mutex_unlock(&observer.lock);
}

static void rearm(void)
{
    for (int i = 0; i < UCX_NOTED_SLOTS; i++)
        atomic_store_explicit(&ucx_noted[i], NULL, memory_order_relaxed);
}

const struct observer ucx_observer = {
    .layer = "ucx", .add_own_addresses = add_own_addresses, .rearm = rearm};
