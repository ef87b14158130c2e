#include "modules/transport/observers/ucx_api.h"

#include "common/symbols.h"

#include <stdlib.h>

struct ucx_api ucx;

void ucx_bind(void *user)
{
#define BIND(name) ucx.name = symbols_as_bound_in(user, #name)
    BIND(ucp_ep_create);
    BIND(ucp_disconnect_nb);
    BIND(ucp_worker_progress);
    BIND(ucp_ep_query);
    BIND(ucp_ep_print_info);
    BIND(ucp_worker_get_address);
    BIND(ucp_worker_release_address);
    BIND(ucp_worker_address_query);
#define UCX_SEND(type, name, parameters, arguments) BIND(name);
#include "modules/transport/observers/ucx_sends.def"
}

uint64_t ucx_id_in_address(void *address)
{
    struct ucx_address_attributes attributes = {.field_mask = UCX_FIELD_WORKER_ID};
    bool known = ucx.ucp_worker_address_query &&
                 ucx.ucp_worker_address_query(address, &attributes) == UCX_OK;
    return known ? attributes.worker_id : 0;
}

uint64_t ucx_id_of_worker(void *worker)
{
    void *address;
    if (!ucx.ucp_worker_get_address || !ucx.ucp_worker_release_address ||
        ucx.ucp_worker_get_address(worker, &address, &(size_t){0}) != UCX_OK)
        return 0;
    uint64_t id = ucx_id_in_address(address);
    ucx.ucp_worker_release_address(worker, address);
    return id;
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
    FILE *stream = ucx.ucp_ep_print_info ? open_memstream(&info, &size) : NULL;
    if (!stream)
        return;
    ucx.ucp_ep_print_info(endpoint, stream);
    if (fclose(stream) == 0 && info)
        ucx_lanes_parse(lanes, info);
    free(info);
}

void ucx_find_lanes(ucx_endpoint endpoint, struct ucx_lanes *lanes)
{
    query_lanes(endpoint, lanes);
    if (lanes->count == 0)
        read_printed_lanes(endpoint, lanes);
}
