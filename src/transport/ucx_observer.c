#include "transport/ucx_observer.h"

#include "transport/ucx_lanes.h"
#include "util/array.h"
#include "util/symbols.h"

#include <pthread.h>

enum phase {
    BEFORE_INIT,
    OFF,
    COLLECTING,
    WATCHING,
    FROZEN,
    SKIPPING_DISCONNECTS
};

_Atomic ucx_endpoint ucx_noted[UCX_NOTED_SLOTS];

static struct {
    _Atomic enum phase phase;
    pthread_mutex_t lock; /* for adding peers and methods */
    struct ucx_peer *peers;
    int peer_count;
    uint64_t own_worker_id;
    struct method_table methods;
    atomic_bool saw_strays;
} observer = {.lock = PTHREAD_MUTEX_INITIALIZER};

static uint64_t worker_id_in(void *address)
{
    struct ucx_address_attributes attributes = {.field_mask = UCX_FIELD_WORKER_ID};
    bool known = ucx.ucp_worker_address_query &&
                 ucx.ucp_worker_address_query(address, &attributes) == UCX_OK;
    return known ? attributes.worker_id : 0;
}

static uint64_t id_of_worker(void *worker)
{
    void *address;
    if (ucx.ucp_worker_get_address(worker, &address, &(size_t){0}) != UCX_OK)
        return 0;
    uint64_t id = worker_id_in(address);
    ucx.ucp_worker_release_address(worker, address);
    return id;
}

static void add_peer(void *worker, void *address, ucx_endpoint endpoint)
{
    struct ucx_peer *grown = array_grow(observer.peers, observer.peer_count, sizeof *grown);
    if (!grown)
        return;
    if (observer.peer_count == 0)
        observer.own_worker_id = id_of_worker(worker);
    observer.peers = grown;
    grown[observer.peer_count++] =
        (struct ucx_peer){.endpoint = endpoint, .worker_id = worker_id_in(address)};
}

/* An MPI 4 session makes the job's endpoints before MPI_Init. Only the caller's address tells them
 * from those of an application that uses UCX itself. */
static bool is_from_session(const void *caller)
{
    return observer.phase == BEFORE_INIT && ucx.mpi_code &&
           symbols_share_library(caller, ucx.mpi_code);
}

void ucx_observer_note_endpoint(void *worker, const struct ucx_endpoint_parameters *parameters,
                                ucx_endpoint endpoint, const void *caller)
{
    bool from_session = is_from_session(caller);
    pthread_mutex_lock(&observer.lock);
    bool is_wanted =
        observer.phase == COLLECTING || (from_session && observer.phase == BEFORE_INIT);
    if (is_wanted && parameters->field_mask & UCX_FIELD_REMOTE_ADDRESS)
        add_peer(worker, parameters->address, endpoint);
    pthread_mutex_unlock(&observer.lock);
}

static int compare_endpoints(const void *a, const void *b)
{
    uintptr_t left = (uintptr_t)((const struct ucx_peer *)a)->endpoint;
    uintptr_t right = (uintptr_t)((const struct ucx_peer *)b)->endpoint;
    return (left > right) - (left < right);
}

static struct ucx_peer *find_peer(ucx_endpoint endpoint)
{
    if (observer.peer_count == 0)
        return NULL;
    return bsearch(&(struct ucx_peer){.endpoint = endpoint}, observer.peers,
                   (size_t)observer.peer_count, sizeof *observer.peers, compare_endpoints);
}

/* UCX 1.13 answers this query with success and fills in nothing. */
static void query_lanes(ucx_endpoint endpoint, struct ucx_lanes *lanes)
{
    struct ucx_transport transports[UCX_MOST_LANES] = {0};
    struct ucx_endpoint_attributes attributes = {.field_mask = UCX_FIELD_TRANSPORTS,
                                                 .transports = transports,
                                                 .transport_count = UCX_MOST_LANES,
                                                 .transport_size = sizeof *transports};
    if (!ucx.ucp_ep_query || ucx.ucp_ep_query(endpoint, &attributes) != UCX_OK)
        return;
    for (int i = 0; i < UCX_MOST_LANES && transports[i].name && transports[i].device; i++)
        ucx_lanes_add(lanes, transports[i].name, transports[i].device);
}

static void read_printed_lanes(ucx_endpoint endpoint, struct ucx_lanes *lanes)
{
    char *info = NULL;
    size_t size;
    FILE *stream = open_memstream(&info, &size);
    if (!stream)
        return;
    ucx.ucp_ep_print_info(endpoint, stream);
    if (fclose(stream) == 0 && info)
        ucx_lanes_parse(lanes, info);
    free(info);
}

/* Runs inside a send, where the caller already has the right to touch the endpoint. Not inlined,
 * so that other sends do not pay for its stack. */
__attribute__((noinline)) static const struct method *find_method(ucx_endpoint endpoint)
{
    struct ucx_lanes lanes = {0};
    query_lanes(endpoint, &lanes);
    if (lanes.count == 0)
        read_printed_lanes(endpoint, &lanes);

    pthread_mutex_lock(&observer.lock);
    const struct method *method = ucx_lanes_method(&lanes, &observer.methods);
    pthread_mutex_unlock(&observer.lock);
    return method;
}

void ucx_observer_note_send(ucx_endpoint endpoint)
{
    enum phase phase = observer.phase;
    struct ucx_peer *peer = phase >= WATCHING ? find_peer(endpoint) : NULL;
    if (peer && !peer->method)
        peer->method = find_method(endpoint);
    if (phase == WATCHING)
        atomic_store_explicit(peer ? &peer->used : &observer.saw_strays, true,
                              memory_order_release);
    atomic_store_explicit(ucx_noted_slot(endpoint), endpoint, memory_order_release);
}

void ucx_observer_collect(bool wanted)
{
    atomic_compare_exchange_strong(&observer.phase, &(enum phase){BEFORE_INIT},
                                   wanted ? COLLECTING : OFF);
}

void ucx_observer_watch(void)
{
    pthread_mutex_lock(&observer.lock);
    if (observer.peer_count > 0)
        qsort(observer.peers, (size_t)observer.peer_count, sizeof *observer.peers,
              compare_endpoints);
    observer.phase = WATCHING;
    pthread_mutex_unlock(&observer.lock);
    ucx_observer_forget_use();
}

void ucx_observer_forget_use(void)
{
    observer.saw_strays = false;
    for (int i = 0; i < observer.peer_count; i++)
        observer.peers[i].used = false;
    for (int i = 0; i < UCX_NOTED_SLOTS; i++)
        ucx_noted[i] = NULL;
}

void ucx_observer_freeze(void)
{
    observer.phase = FROZEN;
}

void ucx_observer_skip_disconnects(void)
{
    observer.phase = SKIPPING_DISCONNECTS;
}

bool ucx_observer_note_disconnect(ucx_endpoint endpoint, const void *caller)
{
    /* A session that ends before MPI_Init closes all its endpoints, and their addresses get reused.
     */
    if (is_from_session(caller)) {
        pthread_mutex_lock(&observer.lock);
        observer.peer_count = 0;
        pthread_mutex_unlock(&observer.lock);
    }
    return observer.phase == SKIPPING_DISCONNECTS && find_peer(endpoint);
}

const struct ucx_peer *ucx_observer_peers(int *count)
{
    *count = observer.peer_count;
    return observer.peers;
}

uint64_t ucx_observer_own_worker_id(void)
{
    return observer.own_worker_id;
}

const struct method *ucx_observer_methods(void)
{
    return observer.methods.first_added;
}

bool ucx_observer_saw_strays(void)
{
    return observer.saw_strays;
}
