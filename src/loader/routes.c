#include "loader/routes.h"

#include "common/elf.h"
#include "common/log.h"
#include "common/symbols.h"
#include "config.h"
#include "loader/redirection.h"
#include "loader/runtimes.h"
#include "loader/table.h"
#include "loader/visibility.h"

#include <dlfcn.h>
#include <pthread.h>
#include <string.h>

static void *mpi_library;

/* The next in the global scope, and NULL if that is the MPI library's, which leads back here. */
static void *find_following(const char *name)
{
    return visibility_skip_copies(symbols_next(NULL, name), name);
}

static void *find_in_mpi(const char *name)
{
    const struct route *route = name[0] == 'P' ? route_named(name + 1) : NULL;
    void *found = route ? (void *)route->library : find_following(name);
    return found || route || !mpi_library ? found : symbols_in(mpi_library, name);
}

/* A library that has only the PMPI name counts as a part of MPI, and one with the MPI name as a
 * profiler. */
static void bind_route(enum routed routed)
{
    struct route *route = &routes[routed];
    const char *name = route_pmpi_names[routed];
    void *own = redirection_original(routed), *mpi = find_following(name + 1),
         *pmpi = find_following(name);
    if (!own && mpi_library)
        own = symbols_in(mpi_library, name);
    bool has_both = mpi && pmpi && symbols_share_library(mpi, pmpi);
    route->pmpi_profiler = has_both && own && pmpi != own ? pmpi : NULL;
    route->library = pmpi && !route->pmpi_profiler ? pmpi : own;
    bool is_mpis =
        mpi && (symbols_share_library(mpi, route->library) || symbols_share_library(mpi, own));
    route->mpi_profiler = is_mpis ? NULL : mpi;
}

static int lacking_in_mpi(void)
{
    enum {
        AN_ERROR = 15
    }; /* which one depends on the ABI */
    LOG_FIRST_TIME("the program has called a function that its MPI lacks");
    return AN_ERROR;
}

/* MPI is not among our link-time dependencies. Merely loading MPICH has UCX catch SIGHUP and the
 * crash signals, in every shell and launcher that inherits LD_PRELOAD, and either library would
 * capture the calls of a program that loads the other. So the library is found at the first MPI
 * call, or loaded then if the linker dropped it from the program as unneeded. */
static void prepare_once(void)
{
    mpi_library = visibility_open_mpi_library();
    if (!mpi_library && !(mpi_library = dlopen(BUILT_MPI_LIBRARY, RTLD_LAZY | RTLD_GLOBAL)))
        log_once_per_job("cannot load MPI: %s", dlerror());
    static any_function *first[ROUTED_COUNT];
    for (enum routed routed = 0; routed < ROUTED_COUNT; routed++) {
        bind_route(routed);
        first[routed] = routes[routed].inner;
    }
    if (mpi_library && visibility_is_first_copy())
        runtimes_serve(mpi_library, find_in_mpi);
    for (enum routed routed = 0; routed < ROUTED_COUNT; routed++)
        if (routes[routed].inner == first[routed])
            route_lead(&routes[routed], routes[routed].library ? routes[routed].library
                                                               : (any_function *)lacking_in_mpi);
}

void routes_prepare(void)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, prepare_once);
}
