/* The part of UCX's stable ABI that we use, declared here so that neither its headers nor its
 * libraries are needed. Its structs only grow, and a field mask says which fields are in play. */
#ifndef PVARIUM_MODULES_TRANSPORT_OBSERVERS_UCX_API_H
#define PVARIUM_MODULES_TRANSPORT_OBSERVERS_UCX_API_H

#include "common/compiler.h"
#include "modules/transport/observers/ucx_lanes.h"

#include <stdint.h>
#include <stdio.h>
#include <sys/socket.h>

typedef struct ucp_ep *ucx_endpoint;
typedef int8_t ucx_status;

enum {
    UCX_OK = 0,
    UCX_FIELD_REMOTE_ADDRESS = 1 << 0,
    UCX_FIELD_WORKER_ID = 1 << 0,
    UCX_FIELD_TRANSPORTS = 1 << 3
};

struct ucx_endpoint_parameters {
    uint64_t field_mask;
    void *address;
};

struct ucx_address_attributes {
    uint64_t field_mask;
    uint64_t worker_id;
};

struct ucx_transport {
    const char *name;
    const char *device;
};

struct ucx_endpoint_attributes {
    uint64_t field_mask;
    char name[32];
    struct sockaddr_storage local, remote;
    struct ucx_transport *transports;
    unsigned transport_count;
    size_t transport_size;
};

/* The real functions. One that the loaded UCX lacks is NULL. */
struct ucx_api {
    ucx_status (*ucp_ep_create)(void *worker, const struct ucx_endpoint_parameters *parameters,
                                ucx_endpoint *ep);
    void *(*ucp_disconnect_nb)(ucx_endpoint ep);
    unsigned (*ucp_worker_progress)(void *worker);
    ucx_status (*ucp_ep_query)(ucx_endpoint ep, struct ucx_endpoint_attributes *attributes);
    void (*ucp_ep_print_info)(ucx_endpoint ep, FILE *stream);
    ucx_status (*ucp_worker_get_address)(void *worker, void **address, size_t *size);
    void (*ucp_worker_release_address)(void *worker, void *address);
    ucx_status (*ucp_worker_address_query)(void *address, struct ucx_address_attributes *wanted);
/* NOLINTNEXTLINE(bugprone-macro-parentheses): these are parts of a declaration */
#define UCX_SEND(type, name, parameters, arguments) type(*name) parameters;
#include "modules/transport/observers/ucx_sends.def"
#undef UCX_SEND
};

/* Written by ucx_bind alone. */
extern HIDDEN struct ucx_api ucx;

/* Fills `ucx` with what the library behind that handle would call. */
void ucx_bind(void *user);

/* A worker's id, or 0 if UCX does not tell. */
uint64_t ucx_id_of_worker(void *worker);
uint64_t ucx_id_in_address(void *address);

/* Adds none if UCX does not tell. */
void ucx_find_lanes(ucx_endpoint endpoint, struct ucx_lanes *lanes);

#endif
