/* Follows the MPI library from a libfabric fabric down to its endpoints. */
#include "modules/transport/observation.h"
#include "modules/transport/observers/hooks.h"
#include "modules/transport/observers/kinds.h"
#include "modules/transport/observers/ofi_api.h"
#include "modules/transport/observers/ofi_sends.h"
#include "mpi/workarounds.h"

#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>

#define PATCH(place, slot, function)                                                               \
    {                                                                                              \
        place, slot, (ofi_function *)(function)                                                    \
    }

/* The newest first. They are never freed. */
static struct ofi_peers *_Atomic vectors;

static int close_endpoint(struct ofi_object *endpoint);
static int bind_endpoint(struct ofi_object *endpoint, struct ofi_object *other, uint64_t flags);
static int control_endpoint(struct ofi_object *endpoint, int command, void *argument);
static int open_context(struct ofi_object *endpoint, int index, void *attributes,
                        struct ofi_object **opened, void *context);

/* Their owner is the ofi_peers that the endpoint is bound to, or NULL. */
static const struct ofi_patch endpoint_patches[] = {
    PATCH(OFI_FID, OFI_FID_CLOSE, close_endpoint),
    PATCH(OFI_FID, OFI_FID_BIND, bind_endpoint),
    PATCH(OFI_FID, OFI_FID_CONTROL, control_endpoint),
    PATCH(OFI_OPS, OFI_ENDPOINT_TX_CONTEXT, open_context),
    {0}};

/* A provider may free its tables through the endpoint, so it gets them back. */
static int close_endpoint(struct ofi_object *endpoint)
{
    const struct ofi_hook *hook = ofi_hook_of(endpoint, OFI_FID);
    struct ofi_peers *peers = hook->owner;
    if (peers && peers->first_endpoint == endpoint)
        peers->first_endpoint = NULL;
    ofi_hook_remove(endpoint, ofi_send_patches);
    ofi_hook_remove(endpoint, endpoint_patches);
    return OFI_ORIGINAL(hook, OFI_FID_CLOSE, close_endpoint)(endpoint);
}

static int bind_endpoint(struct ofi_object *endpoint, struct ofi_object *other, uint64_t flags)
{
    const struct ofi_hook *hook = ofi_hook_of(endpoint, OFI_FID);
    int status = OFI_ORIGINAL(hook, OFI_FID_BIND, bind_endpoint)(endpoint, other, flags);
    if (status != 0 || other->class != OFI_CLASS_ADDRESS_VECTOR)
        return status;
    struct ofi_peers *peers = vectors;
    while (peers && peers->vector != other)
        peers = peers->next;
    if (peers && !peers->first_endpoint)
        peers->first_endpoint = endpoint;
    ofi_hook_install(endpoint, endpoint_patches, peers);
    return status;
}

/* Providers choose their send functions as late as fi_enable, which comes this way. */
static int control_endpoint(struct ofi_object *endpoint, int command, void *argument)
{
    const struct ofi_hook *hook = ofi_hook_of(endpoint, OFI_FID);
    int status = OFI_ORIGINAL(hook, OFI_FID_CONTROL, control_endpoint)(endpoint, command, argument);
    if (status == 0 && hook->owner && endpoint->class != OFI_CLASS_SCALABLE_ENDPOINT)
        ofi_hook_install(endpoint, ofi_send_patches, hook->owner);
    return status;
}

static int open_context(struct ofi_object *endpoint, int index, void *attributes,
                        struct ofi_object **opened, void *context)
{
    const struct ofi_hook *hook = ofi_hook_of(endpoint, OFI_OPS);
    int status = OFI_ORIGINAL(hook, OFI_ENDPOINT_TX_CONTEXT,
                              open_context)(endpoint, index, attributes, opened, context);
    if (status == 0)
        ofi_hook_install(*opened, endpoint_patches, hook->owner);
    return status;
}

/* Providers open endpoints of their own in the MPI library's domain. */
#define OPEN_ENDPOINT(name, slot)                                                                  \
    static int name(struct ofi_object *domain, void *info, struct ofi_object **opened,             \
                    void *context)                                                                 \
    {                                                                                              \
        const struct ofi_hook *hook = ofi_hook_of(domain, OFI_OPS);                                \
        int status = OFI_ORIGINAL(hook, slot, name)(domain, info, opened, context);                \
        if (status == 0 && pmpi_holds_code(__builtin_return_address(0)))                           \
            ofi_hook_install(*opened, endpoint_patches, NULL);                                     \
        return status;                                                                             \
    }
OPEN_ENDPOINT(open_endpoint, OFI_DOMAIN_ENDPOINT)
OPEN_ENDPOINT(open_scalable_endpoint, OFI_DOMAIN_SCALABLE_ENDPOINT)

static int open_vector(struct ofi_object *domain, const struct ofi_av_attributes *attributes,
                       struct ofi_object **opened, void *context)
{
    const struct ofi_hook *hook = ofi_hook_of(domain, OFI_OPS);
    int status =
        OFI_ORIGINAL(hook, OFI_DOMAIN_AV_OPEN, open_vector)(domain, attributes, opened, context);
    struct ofi_peers *peers = status == 0 ? malloc(sizeof *peers) : NULL;
    if (!peers)
        return status;
    *peers = (struct ofi_peers){.vector = *opened,
                                .entry_mask = UINT64_MAX >>
                                              (attributes ? attributes->rx_context_bits & 63 : 0),
                                .method = hook->owner,
                                .lock = PTHREAD_MUTEX_INITIALIZER,
                                .next = vectors};
    ofi_sends_rearm(peers);
    while (!atomic_compare_exchange_weak(&vectors, &peers->next, peers))
        ;
    return status;
}

static const struct method *method_of(const struct ofi_info *info)
{
    char *name;
    if (!info || !info->fabric || !info->fabric->provider || !info->domain || !info->domain->name ||
        asprintf(&name, "ofi=%s;%s", info->fabric->provider, info->domain->name) < 0)
        return &method_unknown;
    text_disarm(name);
    const struct method *method =
        channels_intern((struct method){.name = name,
                                        .kind = kind_of_ofi_provider(info->fabric->provider),
                                        .evidence = "observed"});
    free(name);
    return method;
}

static int open_domain(struct ofi_object *fabric, const struct ofi_info *info,
                       struct ofi_object **opened, void *context)
{
    /* Their owner is the domain's method. */
    static const struct ofi_patch patches[] = {
        PATCH(OFI_OPS, OFI_DOMAIN_AV_OPEN, open_vector),
        PATCH(OFI_OPS, OFI_DOMAIN_ENDPOINT, open_endpoint),
        PATCH(OFI_OPS, OFI_DOMAIN_SCALABLE_ENDPOINT, open_scalable_endpoint),
        {0}};
    const struct ofi_hook *hook = ofi_hook_of(fabric, OFI_OPS);
    int status = OFI_ORIGINAL(hook, OFI_FABRIC_DOMAIN, open_domain)(fabric, info, opened, context);
    if (status != 0 || !pmpi_holds_code(__builtin_return_address(0)))
        return status;
    const struct method *method = method_of(info);
    ofi_hook_install(*opened, patches, (void *)method);
    /* pvarium's own first messages would often hang. */
    if (text_begins_with(method->name, "ofi=sockets;"))
        pmpi_learn_peers_early();
    return status;
}

static int (*fi_fabric)(void *attributes, struct ofi_object **fabric, void *context);

/* All else is reached through the tables of what it returns. */
static int open_fabric(void *attributes, struct ofi_object **fabric, void *context)
{
    static const struct ofi_patch patches[] = {PATCH(OFI_OPS, OFI_FABRIC_DOMAIN, open_domain), {0}};
    bool fits_our_words = sizeof(void *) == sizeof(uint64_t); /* see ofi_sends.c */
    int status = fi_fabric(attributes, fabric, context);
    if (status == 0 && fits_our_words && observation_phase() >= OBSERVATION_COLLECTING)
        ofi_hook_install(*fabric, patches, NULL);
    return status;
}

static void bind_fabric(void *user)
{
    fi_fabric = symbols_as_bound_in(user, "fi_fabric");
}

static void *hook_for(const char *name)
{
    return fi_fabric && strcmp(name, "fi_fabric") == 0 ? open_fabric : NULL;
}

const struct layer_hooks ofi_hooks = {"libfabric", bind_fabric, hook_for};

static void add_own_addresses(struct addresses *own)
{
    for (const struct ofi_peers *peers = vectors; peers; peers = peers->next) {
        struct ofi_object *endpoint = peers->first_endpoint;
        int (*getname)(struct ofi_object *, void *, size_t *) =
            endpoint ? (__typeof__(getname))ofi_function_of(endpoint, OFI_CM, OFI_CM_GETNAME)
                     : NULL;
        char name[OFI_LONGEST_NAME] = "";
        if (getname && getname(endpoint, name, &(size_t){sizeof name}) == 0)
            addresses_add(own, ofi_address_of(name));
    }
}

static void rearm(void)
{
    for (struct ofi_peers *peers = vectors; peers; peers = peers->next)
        ofi_sends_rearm(peers);
}

const struct observer ofi_observer = {
    .layer = "ofi", .add_own_addresses = add_own_addresses, .rearm = rearm};
