#include "traffic/guard.h"
#include "util/compiler.h"
#include "util/symbols.h"

SIGNAL_SAFE_THREAD_LOCAL enum guard guard;

bool guard_admits(const void *caller)
{
    /* A tail call of the host's returns to our wrapper. */
    return guard == GUARD_IN_CALL && !symbols_is_own(caller) && !host_holds_code(caller);
}
