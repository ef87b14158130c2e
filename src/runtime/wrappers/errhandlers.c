/* The application's error handlers get relays. */
#include "modules/calls/relay.h"
#include "mpi/pmpi.h"
#include "runtime/wrappers/extensions.h"

/* NOLINTBEGIN(bugprone-macro-parentheses): some arguments are lists */
#define WRAPPER(symbol, parameters, arguments)                                                     \
    static int make_##symbol parameters                                                            \
    {                                                                                              \
        handler = relay_for(handler);                                                              \
        return ((__typeof__(make_##symbol) *)pmpi_function("P" #symbol))arguments;                 \
    }
/* NOLINTEND(bugprone-macro-parentheses) */
#define PLAIN(symbol) WRAPPER(symbol, (error_handler * handler, void *made), (handler, made))
#define WITH_STATE(symbol)                                                                         \
    WRAPPER(symbol, (error_handler * handler, void *destructor, void *state, void *made),          \
            (handler, destructor, state, made))
#include "runtime/wrappers/errhandlers.def"
#undef WRAPPER

const struct extension errhandler_extensions[] = {
#define WRAPPER(symbol, ...) {#symbol, (any_function *)make_##symbol},
#include "runtime/wrappers/errhandlers.def"
    {0}};
