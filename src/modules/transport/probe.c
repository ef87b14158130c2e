#include "modules/transport/probe.h"

#include "mpi/tags.h"

static void swap_byte(const struct directory *directory, int to, int from, MPI_Comm comm)
{
    char sent = 0, received;
    if (to != directory->rank)
        pmpi.Sendrecv(&sent, 1, MPI_BYTE, to, OWN_TAG_PROBE, &received, 1, MPI_BYTE, from,
                      OWN_TAG_PROBE, comm, MPI_STATUS_IGNORE);
}

struct neighbours_on_host probe_neighbours(const struct directory *directory)
{
    int count, place = layout_offset_of(&directory->hosts, directory->rank);
    const int *ranks = directory_ranks_of(directory, directory->own_host, &count);
    return (struct neighbours_on_host){.before = ranks[(place + count - 1) % count],
                                       .after = ranks[(place + 1) % count]};
}

int probe_leader_at(const struct directory *directory, int distance)
{
    if (!directory_is_leader(directory, directory->rank))
        return directory->rank;
    int hosts = directory->hosts.nodes;
    return *directory_ranks_of(directory, (directory->own_host + hosts + distance) % hosts,
                               &(int){0});
}

void probe_within_host(const struct directory *directory, MPI_Comm comm)
{
    struct neighbours_on_host neighbours = probe_neighbours(directory);
    swap_byte(directory, neighbours.after, neighbours.before, comm);
    swap_byte(directory, neighbours.before, neighbours.after, comm);
}

void probe_between_hosts(const struct directory *directory, int reach, MPI_Comm comm)
{
    for (int distance = 1; distance <= reach; distance++)
        swap_byte(directory, probe_leader_at(directory, distance),
                  probe_leader_at(directory, -distance), comm);
}
