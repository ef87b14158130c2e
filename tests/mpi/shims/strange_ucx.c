/* Behind the provider: a UCX that describes its endpoints in a way that we do not know. */
#include <stdio.h>

signed char ucp_ep_query(void *endpoint, void *attributes)
{
    (void)endpoint, (void)attributes;
    return -22;
}

void ucp_ep_print_info(void *endpoint, FILE *stream)
{
    (void)endpoint;
    fputs("# lane[0] => {tcp: eth0, role: am }\n", stream);
}
