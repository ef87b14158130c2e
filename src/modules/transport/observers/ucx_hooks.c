/* What the MPI library calls in place of UCX, through which the observer sees its endpoints. */
#include "modules/transport/backoff.h"
#include "modules/transport/observers/hooks.h"
#include "modules/transport/observers/ucx_observer.h"

#include <string.h>

static ucx_status hook_ucp_ep_create(void *worker, const struct ucx_endpoint_parameters *parameters,
                                     ucx_endpoint *ep)
{
    ucx_status status = ucx.ucp_ep_create(worker, parameters, ep);
    if (status == UCX_OK)
        ucx_observer_note_endpoint(worker, parameters, *ep);
    return status;
}

static void *hook_ucp_disconnect_nb(ucx_endpoint ep)
{
    /* NULL means that the request completed at once. */
    return ucx_observer_note_disconnect(ep) ? NULL : ucx.ucp_disconnect_nb(ep);
}

static unsigned hook_ucp_worker_progress(void *worker)
{
    return UNLIKELY(backoff_is_on) ? backoff_progress(worker) : ucx.ucp_worker_progress(worker);
}

/* The rare path is a function of its own, so that the common one saves no registers. */
#define UCX_SEND(type, name, parameters, arguments)                                                \
    __attribute__((noinline)) static type note_and_##name parameters                               \
    {                                                                                              \
        ucx_observer_note_send(ep);                                                                \
        return ucx.name arguments;                                                                 \
    }                                                                                              \
    static type hook_##name parameters                                                             \
    {                                                                                              \
        return ucx_observer_has_noted(ep) ? ucx.name arguments : note_and_##name arguments;        \
    }
#include "modules/transport/observers/ucx_sends.def"
#undef UCX_SEND

static void *hook_for(const char *name)
{
    if (strncmp(name, "ucp_", strlen("ucp_")) != 0)
        return NULL;
#define OFFER(function)                                                                            \
    if (ucx.function && strcmp(name, #function) == 0)                                              \
        return hook_##function;
    OFFER(ucp_ep_create)
    OFFER(ucp_disconnect_nb)
    OFFER(ucp_worker_progress)
#define UCX_SEND(type, function, parameters, arguments) OFFER(function)
#include "modules/transport/observers/ucx_sends.def"
    return NULL;
}

const struct layer_hooks ucx_hooks = {"libucp", ucx_bind, hook_for};
