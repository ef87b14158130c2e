#include "runtime/wrappers/routes.h"

#include "common/cycles.h"
#include "mpi/mode.h"
#include "runtime/publishing.h"
#include "runtime/wrappers/counted.h"
#include "runtime/wrappers/extensions.h"
#include "runtime/wrappers/requests.h"
#include "runtime/wrappers/served.h"

any_function *route_work[SYMBOL_COUNT], *route_pmpi[SYMBOL_COUNT];

static struct route *routes[SYMBOL_COUNT];

static void set_routes(void)
{
    static bool was_on = true;
    /* Requests may have ended unseen. */
    if (traffic_is_on() && !was_on)
        request_deactivate_all();
    was_on = traffic_is_on();
    for (enum symbol symbol = 0; symbol < SYMBOL_COUNT; symbol++) {
        any_function *counted = route_pmpi[symbol] ? counted_wrapper(symbol) : NULL;
        if (route_pmpi[symbol])
            route_lead(routes[symbol], counted ? counted : route_work[symbol]);
    }
}

static void bind_symbols(void)
{
    static const char *const names[SYMBOL_COUNT] = {
#define SYMBOL(name, ...) "MPI_" #name,
#include "runtime/wrappers/symbols.def"
#undef SYMBOL
    };
    for (enum symbol symbol = 0; symbol < SYMBOL_COUNT; symbol++) {
        routes[symbol] = pmpi.loader->route_of(names[symbol]);
        route_pmpi[symbol] = routes[symbol] ? routes[symbol]->library : NULL;
        route_work[symbol] =
            served_functions[symbol] ? served_functions[symbol] : route_pmpi[symbol];
    }
}

static void lead_extensions(const struct extension *extension)
{
    for (; extension->name; extension++) {
        struct route *route = pmpi.loader->route_of(extension->name);
        if (route && route->library)
            route_lead(route, extension->wrapper);
    }
}

bool routes_serve(void)
{
    if (!pmpi_bind())
        return false;
    bind_symbols();
    cycles_prepare();
    publishing_prepare();
    traffic_set_follower(set_routes);
    lead_extensions(errhandler_extensions);
    lead_extensions(threadcomm_extensions);
    pcontrol_lead();
    return true;
}
