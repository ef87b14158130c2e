/* The exported UCX symbols, through which the observer sees the host MPI's endpoints. */
#include "transport/courtesy.h"
#include "transport/ucx_observer.h"
#include "util/compiler.h"

EXPORTED __typeof__(*ucx.ucp_ep_create) ucp_ep_create;
ucx_status ucp_ep_create(void *worker, const struct ucx_endpoint_parameters *parameters,
                         ucx_endpoint *ep)
{
    ucx_bind();
    ucx_status status = ucx.ucp_ep_create(worker, parameters, ep);
    if (status == UCX_OK)
        ucx_observer_note_endpoint(worker, parameters, *ep, __builtin_return_address(0));
    return status;
}

EXPORTED __typeof__(*ucx.ucp_disconnect_nb) ucp_disconnect_nb;
void *ucp_disconnect_nb(ucx_endpoint ep)
{
    ucx_bind();
    /* NULL means that the request completed at once. */
    return ucx_observer_note_disconnect(ep) ? NULL : ucx.ucp_disconnect_nb(ep);
}

EXPORTED __typeof__(*ucx.ucp_worker_progress) ucp_worker_progress;
unsigned ucp_worker_progress(void *worker)
{
    return courtesy_progress(worker);
}

/* The rare path is a function of its own, so that the common one saves no registers. */
#define UCX_SEND(type, name, parameters, arguments)                                                \
    __attribute__((noinline)) static type note_and_##name parameters                               \
    {                                                                                              \
        ucx_bind();                                                                                \
        ucx_observer_note_send(ep);                                                                \
        return ucx.name arguments;                                                                 \
    }                                                                                              \
    EXPORTED __typeof__ (*ucx.name)(name);                                                         \
    type name parameters                                                                           \
    {                                                                                              \
        return ucx_observer_has_noted(ep) ? ucx.name arguments : note_and_##name arguments;        \
    }
#include "transport/ucx_sends.def"
