/* One rank's share of the connection map: its host, and which host each endpoint leads to. */
#ifndef PVARIUM_TRANSPORT_OUTLOOK_H
#define PVARIUM_TRANSPORT_OUTLOOK_H

#include "transport/census.h"
#include "transport/ucx_observer.h"
#include "util/rangeset.h"

struct outlook_route {
    const struct ucx_peer *peer;
    int host; /* -1 if the endpoint leads to no rank of this job */
};

struct outlook {
    int host_count, own_host;
    char host_name[MPI_MAX_PROCESSOR_NAME];
    struct rangeset host_ranks;
    bool sees_ucx;
    struct outlook_route *routes; /* to other ranks, by ascending host */
    int route_count;
    struct rangeset hidden_hosts; /* hold a rank that may be reached without our seeing it */
};

/* Call it after all ranks of this host have been through a barrier: whether that left a trace
 * tells if local messages pass through UCX. Local; returns NULL when out of memory. */
struct outlook *outlook_create(const struct census *census);

/* Prints the map_links pvar. Takes no lock and allocates nothing. */
void outlook_print_links(const struct outlook *outlook, struct text *text);

#endif
