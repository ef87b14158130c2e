/* Tells the application's calls from MPI's inner ones and from pvarium's own. Every MPI library
 * calls some of its own functions through the PLT, and so through us. */
#ifndef PVARIUM_MPI_GUARD_H
#define PVARIUM_MPI_GUARD_H

#include "common/compiler.h"
#include "mpi/pmpi.h"

enum __attribute__((packed)) guard {
    GUARD_OPEN,
    /* In a counted call. Another is the application's if its code makes it, as in a callback. */
    GUARD_IN_CALL,
    /* No call is the application's. In MPI-IO the caller does not tell, since the MPI library may
     * call through a profiler. */
    GUARD_SEALED,
    /* Sealed, and the call under way has run an error handler. */
    GUARD_FAILED
};

/* Each thread owns its own. */
extern HIDDEN SIGNAL_SAFE_THREAD_LOCAL enum guard guard;

/* For a call that finds the guard not open. `caller` is its return address. */
bool guard_admits(const void *caller);

/* Whether the MPI library has really accepted a call that was made with the guard set. */
static inline bool guard_has_succeeded(int status)
{
    return status == MPI_SUCCESS && guard != GUARD_FAILED;
}

/* Ends a call that has set the guard, and returns the same. */
static inline bool guard_leave(int status, enum guard outer)
{
    bool has_succeeded = guard_has_succeeded(status);
    guard = outer;
    return has_succeeded;
}

/* The same in two steps, for a call that has found the guard open and set it to GUARD_IN_CALL. The
 * second is for after a failure, and returns the status. */
ALWAYS_INLINE bool guard_open_if_succeeded(int status)
{
    return status == MPI_SUCCESS && --guard == GUARD_OPEN;
}

static inline int guard_open(int status)
{
    guard = GUARD_OPEN;
    return status;
}

/* Sets the guard for a call that is not counted. Give the result to guard_leave. */
static inline enum guard guard_enter(void)
{
    enum guard outer = guard;
    guard = GUARD_IN_CALL;
    return outer;
}

#endif
