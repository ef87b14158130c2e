#include "transport/map.h"

#include "transport/observation.h"
#include "util/log.h"

static struct outlook outlook;
static _Atomic bool has_outlook;

void map_start(MPI_Comm comm, bool probe)
{
    if (!outlook_create(comm, &outlook)) {
        log_once_per_job("cannot set up the connection map: it will be unknown");
        return;
    }
    observation_forget_sends();
    if (probe) {
        probe_within_host(&outlook.directory, comm);
        probe_between_hosts(&outlook.directory, outlook.directory.hosts.nodes - 1, comm);
    }
    outlook.shows_probes = probe;
    has_outlook = true;
}

void map_forget_probes(void)
{
    outlook.shows_probes = false;
    observation_forget_sends();
}

const struct outlook *map_outlook(void)
{
    return has_outlook ? &outlook : NULL;
}
