#include "wrap/routes.h"

#include "job/publishing.h"
#include "wrap/served.h"

#include <pthread.h>
#include <stdatomic.h>

static const char *const pmpi_names[SYMBOL_COUNT] = {
#define SYMBOL(name, ...) "PMPI_" #name,
#include "wrap/symbols.def"
#undef SYMBOL
};

static struct {
    bool is_serving;
    any_function *profiler[SYMBOL_COUNT];
} routing;

static int lacking_on_host(void)
{
    return MPI_ERR_OTHER;
}

static void set_route(enum symbol symbol, any_function *work)
{
    any_function *profiler = routing.profiler[symbol];
    atomic_store_explicit(&routes[symbol].pmpi, work, memory_order_release);
    atomic_store_explicit(&routes[symbol].mpi, profiler ? profiler : work, memory_order_release);
}

static void bind_symbol(enum symbol symbol)
{
    any_function *hosts = host_function(pmpi_names[symbol]);
    routing.profiler[symbol] = host_profiler_function(pmpi_names[symbol] + 1, hosts);
    if (!hosts)
        set_route(symbol, (any_function *)lacking_on_host);
    else
        set_route(symbol, routing.is_serving ? served_functions[symbol] : hosts);
}

static void prepare_once(void)
{
    routing.is_serving = host_bind();
    if (routing.is_serving)
        publishing_prepare();
    for (enum symbol symbol = 0; symbol < SYMBOL_COUNT; symbol++)
        bind_symbol(symbol);
}

bool routes_prepare(void)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, prepare_once);
    return routing.is_serving;
}
