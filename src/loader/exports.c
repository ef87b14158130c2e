/* The exported MPI_ and PMPI_ symbols. Each is one jump along its route. */
#include "common/compiler.h"
#include "loader/visibility.h"
#include "runtime/wrappers/routes.h"

#include <stdatomic.h>

/* The program may be of another MPI, whose handles are pointers where ours are ints, and they have
 * to reach it whole. So mpi.h's declarations go unused, and the symbols are named directly. */
typedef void *any_handle;
#define MPI_Comm any_handle
#define MPI_Datatype any_handle
#define MPI_Errhandler any_handle
#define MPI_Group any_handle
#define MPI_Info any_handle
#define MPI_Op any_handle
#define MPI_Request any_handle
#define MPI_Session any_handle
#define MPI_Win any_handle

#ifdef __x86_64__
/* As good as acquire here, for which GCC would copy every argument on the stack. */
#define ROUTE_ORDER memory_order_relaxed
#else
#define ROUTE_ORDER memory_order_acquire
#endif

/* NOLINTBEGIN(bugprone-macro-parentheses): `arguments` is a list */
#define EXPORT(symbol, route, parameters, arguments)                                               \
    EXPORTED int exported_##symbol parameters __asm__(#symbol);                                    \
    int exported_##symbol parameters                                                               \
    {                                                                                              \
        any_function *next = atomic_load_explicit(&(route), ROUTE_ORDER);                          \
        return ((__typeof__(exported_##symbol) *)next)arguments;                                   \
    }                                                                                              \
    VISIBLE_WITH_MPI(symbol, exported_##symbol)                                                    \
    __attribute__((cold)) static int first_##symbol parameters                                     \
    {                                                                                              \
        routes_prepare();                                                                          \
        return ((__typeof__(exported_##symbol) *)(route))arguments;                                \
    }
/* NOLINTEND(bugprone-macro-parentheses) */

#define SYMBOL(name, parameters, arguments)                                                        \
    EXPORT(MPI_##name, routes[SYMBOL_##name].mpi, parameters, arguments)                           \
    EXPORT(PMPI_##name, routes[SYMBOL_##name].pmpi, parameters, arguments)
#include "runtime/wrappers/symbols.def"
#undef SYMBOL

struct route routes[SYMBOL_COUNT] = {
#define SYMBOL(name, ...) {(any_function *)first_MPI_##name, (any_function *)first_PMPI_##name},
#include "runtime/wrappers/symbols.def"
};
