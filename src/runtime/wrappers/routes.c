#include "runtime/wrappers/routes.h"

#include "common/cycles.h"
#include "common/log.h"
#include "mpi/mode.h"
#include "runtime/publishing.h"
#include "runtime/wrappers/counted.h"
#include "runtime/wrappers/served.h"

#include <pthread.h>
#include <stdatomic.h>

static const char *const pmpi_names[SYMBOL_COUNT] = {
#define SYMBOL(name, ...) "PMPI_" #name,
#include "runtime/wrappers/symbols.def"
#undef SYMBOL
};

any_function *route_work[SYMBOL_COUNT], *route_pmpi[SYMBOL_COUNT];

static struct {
    bool is_serving;
    any_function *profiler[SYMBOL_COUNT];
} routing;

static int lacking_on_pmpi(void)
{
    LOG_FIRST_TIME("the program has called a function that its MPI lacks");
    return MPI_ERR_OTHER;
}

static void set_routes(void)
{
    for (enum symbol symbol = 0; symbol < SYMBOL_COUNT; symbol++) {
        any_function *counted =
            routing.is_serving && route_pmpi[symbol] ? counted_wrapper(symbol) : NULL;
        any_function *pmpi = counted ? counted : route_work[symbol];
        any_function *mpi = routing.profiler[symbol] ? routing.profiler[symbol] : pmpi;
        atomic_store_explicit(&routes[symbol].pmpi, pmpi, memory_order_release);
        atomic_store_explicit(&routes[symbol].mpi, mpi, memory_order_release);
    }
}

static void bind_symbol(enum symbol symbol)
{
    any_function *theirs = route_pmpi[symbol] = pmpi_function(pmpi_names[symbol]);
    routing.profiler[symbol] = pmpi_profiler_function(pmpi_names[symbol] + 1, theirs);
    if (!theirs)
        route_work[symbol] = (any_function *)lacking_on_pmpi;
    else if (routing.is_serving && served_functions[symbol])
        route_work[symbol] = served_functions[symbol];
    else
        route_work[symbol] = theirs;
}

static void prepare_once(void)
{
    routing.is_serving = pmpi_bind();
    for (enum symbol symbol = 0; symbol < SYMBOL_COUNT; symbol++)
        bind_symbol(symbol);
    if (routing.is_serving) {
        cycles_prepare();
        publishing_prepare();
    }
    traffic_set_follower(set_routes);
}

bool routes_prepare(void)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, prepare_once);
    return routing.is_serving;
}
