#include "transport/ucx_api.h"

#include "util/symbols.h"

#include <pthread.h>

struct ucx_api ucx;

static void bind_functions(void)
{
    void *library = symbols_find_library("ucp_ep_print_info");
    const char *mpi_symbol = "PMPI_Get_library_version";
    ucx.mpi_code = symbols_next(symbols_find_library(mpi_symbol), mpi_symbol);
#define BIND(name) ucx.name = symbols_next(library, #name)
    BIND(ucp_ep_create);
    BIND(ucp_disconnect_nb);
    BIND(ucp_ep_query);
    BIND(ucp_ep_print_info);
    BIND(ucp_worker_get_address);
    BIND(ucp_worker_release_address);
    BIND(ucp_worker_address_query);
#define UCX_SEND(type, name, parameters, arguments) BIND(name);
#include "transport/ucx_sends.def"
}

void ucx_bind(void)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, bind_functions);
}
