/* A plug-in that uses UCX itself, as a Python wheel may with a copy of its own. */
#include <stdio.h>
#include <ucp/api/ucp.h>

/* The compiler makes a jump of it, so that the return address does not tell whose call it is. */
unsigned progress(ucp_worker_h worker)
{
    return ucp_worker_progress(worker);
}

static ucp_worker_h start_worker(void)
{
    ucp_params_t features = {.field_mask = UCP_PARAM_FIELD_FEATURES, .features = UCP_FEATURE_TAG};
    ucp_context_h context;
    ucp_worker_h worker;
    return ucp_init(&features, NULL, &context) == UCS_OK &&
                   ucp_worker_create(context, &(ucp_worker_params_t){0}, &worker) == UCS_OK
               ? worker
               : NULL;
}

int main(void)
{
    ucp_worker_h worker = start_worker();
    ucp_address_t *address;
    ucp_ep_h ep;
    if (!worker || ucp_worker_get_address(worker, &address, &(size_t){0}) != UCS_OK)
        return 1;
    ucp_ep_params_t self = {.field_mask = UCP_EP_PARAM_FIELD_REMOTE_ADDRESS, .address = address};
    if (ucp_ep_create(worker, &self, &ep) != UCS_OK)
        return 1;
    static int sent = 42, received;
    ucp_tag_recv_nbx(worker, &received, sizeof received, 0, 0, &(ucp_request_param_t){0});
    ucp_tag_send_nbx(ep, &sent, sizeof sent, 0, &(ucp_request_param_t){0});
    while (received != sent)
        progress(worker);
    return printf("received %d\n", received) < 0;
}
