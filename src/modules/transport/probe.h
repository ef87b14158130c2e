/* One-byte messages that show how ranks are connected. `comm` is a private copy of MPI_COMM_WORLD,
 * over which the first two are collective. */
#ifndef PVARIUM_MODULES_TRANSPORT_PROBE_H
#define PVARIUM_MODULES_TRANSPORT_PROBE_H

#include "modules/transport/directory.h"

struct neighbours_on_host {
    int before, after; /* in a ring of the host's ranks; a single rank is its own neighbour */
};

/* Between each rank and its neighbours. So a rank that differs is the one with no usual link. */
void probe_within_host(const struct directory *directory, MPI_Comm comm);

/* From each host's leader to that of the next `reach` hosts, in ring order, so that no host is
 * asked by all the others at once. */
void probe_between_hosts(const struct directory *directory, int reach, MPI_Comm comm);

struct neighbours_on_host probe_neighbours(const struct directory *directory);

/* The leader of the host so many places on, or this rank itself unless it is a leader too. */
int probe_leader_at(const struct directory *directory, int distance);

#endif
