/* The entry point behind pvarium.h. */
#include "common/compiler.h"
#include "loader/routes.h"
#include "loader/runtimes.h"
#include "loader/visibility.h"

#include <errno.h>

/* A region may begin before the first MPI call. It loads no MPI into a program that has none. */
static const struct runtime *runtime_for_regions(void)
{
    static atomic_flag has_looked = ATOMIC_FLAG_INIT;
    if (!runtimes_serving() && !atomic_flag_test_and_set(&has_looked) &&
        visibility_open_mpi_library())
        routes_prepare();
    return runtimes_serving();
}

static void region_begin(const char *name)
{
    int saved_errno = errno;
    const struct runtime *runtime = runtime_for_regions();
    if (runtime)
        runtime->api.region_begin(name);
    errno = saved_errno;
}

static void region_end(const char *name)
{
    if (runtimes_serving())
        runtimes_serving()->api.region_end(name);
}

EXPORTED const struct pvarium_api pvarium_api_v1 = {sizeof pvarium_api_v1, runtimes_publish,
                                                    runtimes_withdraw, region_begin, region_end};
