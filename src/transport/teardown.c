#include "transport/teardown.h"

#include "host/together.h"
#include "transport/ucx_observer.h"

void teardown_prepare(MPI_Comm comm)
{
    if (!host.quirks.finalize_hangs_over_ucx_tcp)
        return;
    /* pvarium's own messages join all ranks, so one of them meets any TCP host. This is also a
     * barrier: past it every message has arrived, so no endpoint needs the flush that hangs.
     * Destroying the worker closes them all. */
    if (!host_all_agree(comm, !ucx_observer_has_seen_tcp()))
        ucx_observer_skip_disconnects();
}
