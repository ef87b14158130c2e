#include "modules/transport/teardown.h"

#include "modules/transport/observers/ucx_observer.h"
#include "mpi/team.h"

void teardown_prepare(MPI_Comm comm)
{
    if (!pmpi.quirks.finalize_hangs_over_ucx_tcp)
        return;
    /* pvarium's own messages join all ranks, so one of them meets any TCP host. This is also a
     * barrier: past it every message has arrived, so no endpoint needs the flush that hangs.
     * Destroying the worker closes them all. */
    if (!team_all_agree(team_of(comm), !ucx_observer_has_seen_tcp()))
        ucx_observer_skip_disconnects();
}
