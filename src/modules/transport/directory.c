#include "modules/transport/directory.h"

#include "mpi/nodes.h"
#include "mpi/team.h"

#include <stdlib.h>

/* Each rank clears as many low bits as it has addresses. */
static int agree_on_address_count(MPI_Comm comm, int own_count)
{
    return __builtin_popcount(~team_common_bits(team_of(comm), (unsigned)(~0ULL << own_count)) | 1);
}

static bool gather_all(const void *own, size_t size, void *all, MPI_Comm comm)
{
    return pmpi.Allgather(own, (int)size, MPI_BYTE, all, (int)size, MPI_BYTE, comm) == MPI_SUCCESS;
}

bool directory_create(MPI_Comm comm, const struct addresses *own, struct directory *directory)
{
    *directory = (struct directory){.address_count = agree_on_address_count(comm, own->count)};
    pmpi.Comm_rank(comm, &directory->rank);
    pmpi.Comm_size(comm, &directory->size);
    size_t size = (size_t)directory->size;
    size_t address_bytes = (size_t)directory->address_count * sizeof *own->items;
    int leader, *leaders = calloc(size, sizeof *leaders);
    directory->addresses = calloc(size, address_bytes);

    bool ready = nodes_find_first_rank(comm, &leader) && leaders && directory->addresses;
    ready = team_all_agree(team_of(comm), ready) && ready &&
            gather_all(&leader, sizeof leader, leaders, comm) &&
            gather_all(own->items, address_bytes, directory->addresses, comm) &&
            layout_create(directory->size, leaders, directory->size, &directory->hosts);
    free(leaders);
    if (team_all_agree(team_of(comm), ready) && ready) {
        directory->own_host = directory->hosts.node_of[directory->rank];
        return true;
    }
    layout_clear(&directory->hosts);
    free(directory->addresses);
    return false;
}

void addresses_add(struct addresses *addresses, uint64_t address)
{
    for (int i = 0; i < addresses->count; i++)
        if (addresses->items[i] == address)
            return;
    if (address != 0 && addresses->count < MOST_ADDRESSES)
        addresses->items[addresses->count++] = address;
}
