/* The exported MPI_ and PMPI_ symbols. Each is one jump along its route, which leaves the arguments
 * as they are, whatever their types are in the process's MPI. */
#include "loader/routes.h"
#include "loader/table.h"
#include "loader/visibility.h"

#include <stdatomic.h>

#ifdef __x86_64__
/* As good as acquire here, for which GCC would copy every argument on the stack. */
#define ROUTE_ORDER memory_order_relaxed
#else
#define ROUTE_ORDER memory_order_acquire
#endif

typedef int any_call(WORDS(long));

#define JUMP(function, route)                                                                      \
    int function(WORDS(long))                                                                      \
    {                                                                                              \
        return ((any_call *)atomic_load_explicit(&(route), ROUTE_ORDER))(WORDS());                 \
    }                                                                                              \
    __attribute__((cold)) static int first_##function(WORDS(long))                                 \
    {                                                                                              \
        routes_prepare();                                                                          \
        return ((any_call *)(route))(WORDS());                                                     \
    }

#define EXPORT(symbol, route)                                                                      \
    EXPORTED any_call symbol;                                                                      \
    JUMP(symbol, route)                                                                            \
    VISIBLE_WITH_MPI(symbol)

#define ROUTED(name)                                                                               \
    EXPORT(name, routes[ROUTED_##name].mpi)                                                        \
    EXPORT(P##name, routes[ROUTED_##name].pmpi)                                                    \
    static JUMP(inner_##name, routes[ROUTED_##name].inner)
#include "loader/routed.def"
#undef ROUTED

struct route routes[ROUTED_COUNT] = {
#define ROUTED(name)                                                                               \
    {.mpi = (any_function *)first_##name,                                                          \
     .pmpi = (any_function *)first_P##name,                                                        \
     .inner = (any_function *)first_inner_##name},
#include "loader/routed.def"
#undef ROUTED
};

const char *const route_pmpi_names[ROUTED_COUNT] = {
#define ROUTED(name) "P" #name,
#include "loader/routed.def"
#undef ROUTED
};

any_function *const route_inner_entries[ROUTED_COUNT] = {
#define ROUTED(name) (any_function *)inner_##name,
#include "loader/routed.def"
#undef ROUTED
};
