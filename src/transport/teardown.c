#include "transport/teardown.h"

#include "transport/ucx_lanes.h"
#include "transport/ucx_observer.h"

/* pvarium's own messages count here. They join all ranks, so one of them meets any TCP host. */
static bool has_sent_over_tcp(void)
{
    for (const struct method *method = ucx_observer_methods(); method; method = method->next)
        if (ucx_method_has_tcp(method))
            return true;
    return false;
}

void teardown_prepare(MPI_Comm comm)
{
    if (!host.quirks.finalize_hangs_over_ucx_tcp)
        return;
    /* Also a barrier: past it every message has arrived, so no endpoint needs the flush that
     * hangs. Destroying the worker closes them all. */
    if (!host_all_agree(comm, !has_sent_over_tcp()))
        ucx_observer_skip_disconnects();
}
