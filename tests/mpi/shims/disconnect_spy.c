/* Preloaded behind the provider, this prints a line for each disconnect that reaches UCX. */
#include <dlfcn.h>
#include <stdio.h>

void *ucp_disconnect_nb(void *endpoint)
{
    puts("disconnect");
    return ((void *(*)(void *))dlsym(RTLD_NEXT, "ucp_disconnect_nb"))(endpoint);
}
