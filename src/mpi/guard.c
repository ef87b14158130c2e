#include "mpi/guard.h"
#include "common/compiler.h"
#include "common/symbols.h"

SIGNAL_SAFE_THREAD_LOCAL enum guard guard;

bool guard_admits(const void *caller)
{
    /* A tail call of the MPI library's returns to our wrapper. */
    return guard == GUARD_IN_CALL && !symbols_is_own(caller) && !pmpi_holds_code(caller);
}
