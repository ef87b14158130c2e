#include "modules/transport/map.h"

#include "common/log.h"
#include "modules/transport/observation.h"

static struct peer_table table;
static _Atomic bool has_peer_table;

void map_start(MPI_Comm comm, bool probe)
{
    if (!peer_table_create(comm, &table)) {
        log_once_per_job("cannot set up the connection map: it will be unknown");
        return;
    }
    observation_forget_sends();
    if (probe) {
        probe_within_host(&table.directory, comm);
        probe_between_hosts(&table.directory, table.directory.hosts.nodes - 1, comm);
    }
    table.shows_probes = probe;
    has_peer_table = true;
}

void map_forget_probes(void)
{
    table.shows_probes = false;
    observation_forget_sends();
}

const struct peer_table *map_peer_table(void)
{
    return has_peer_table ? &table : NULL;
}
