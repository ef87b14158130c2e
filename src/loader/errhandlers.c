/* The exported functions that make error handlers, which get relays. They have no routes, since
 * some exist only in some versions, as those that MPICH's Fortran uses. */
#include "common/compiler.h"
#include "loader/visibility.h"
#include "modules/calls/relay.h"
#include "runtime/wrappers/routes.h"

#define EXPORT(symbol, parameters, arguments)                                                      \
    EXPORTED int exported_##symbol parameters __asm__(#symbol);                                    \
    int exported_##symbol parameters                                                               \
    {                                                                                              \
        if (routes_prepare())                                                                      \
            handler = relay_for(handler);                                                          \
        __typeof__(exported_##symbol) *next = pmpi_function(#symbol);                              \
        return next ? next arguments : MPI_ERR_OTHER;                                              \
    }                                                                                              \
    VISIBLE_WITH_MPI(symbol, exported_##symbol)
#define TWINS(symbol, ...) EXPORT(symbol, __VA_ARGS__) EXPORT(P##symbol, __VA_ARGS__)
#define PLAIN(symbol) TWINS(symbol, (error_handler * handler, void *made), (handler, made))
#define WITH_STATE(symbol)                                                                         \
    TWINS(symbol, (error_handler * handler, void *destructor, void *state, void *made),            \
          (handler, destructor, state, made))

PLAIN(MPI_Comm_create_errhandler)
PLAIN(MPI_Errhandler_create)
PLAIN(MPI_File_create_errhandler)
PLAIN(MPI_Win_create_errhandler)
#if HAS_MPI_4_CALLS
PLAIN(MPI_Session_create_errhandler)
#endif
#ifndef OPEN_MPI
WITH_STATE(MPIX_Comm_create_errhandler_x)
WITH_STATE(MPIX_File_create_errhandler_x)
WITH_STATE(MPIX_Session_create_errhandler_x)
WITH_STATE(MPIX_Win_create_errhandler_x)
#endif
