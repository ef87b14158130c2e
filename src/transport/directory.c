#include "transport/directory.h"

#include <stdlib.h>

static bool find_first_member(MPI_Comm part, MPI_Comm whole, int *rank)
{
    MPI_Group part_group, whole_group;
    if (host.Comm_group(part, &part_group) != MPI_SUCCESS)
        return false;
    int status = host.Comm_group(whole, &whole_group);
    if (status == MPI_SUCCESS) {
        status = host.Group_translate_ranks(part_group, 1, &(int){0}, whole_group, rank);
        host.Group_free(&whole_group);
    }
    host.Group_free(&part_group);
    return status == MPI_SUCCESS;
}

static bool find_leader(MPI_Comm comm, int rank, int *leader)
{
    MPI_Comm node;
    if (host.Comm_split_type(comm, MPI_COMM_TYPE_SHARED, rank, MPI_INFO_NULL, &node) != MPI_SUCCESS)
        return false;
    bool found = find_first_member(node, comm, leader);
    host.Comm_free(&node);
    return found;
}

static void sort_by_host(struct directory *directory)
{
    int *starts = directory->host_starts;
    for (int rank = 0; rank < directory->size; rank++) {
        struct resident *resident = &directory->residents[rank];
        resident->host = resident->leader == rank ? directory->host_count++
                                                  : directory->residents[resident->leader].host;
        starts[resident->host]++;
    }
    for (int number = 1; number <= directory->host_count; number++)
        starts[number] += starts[number - 1];
    for (int rank = directory->size - 1; rank >= 0; rank--)
        directory->by_host[--starts[directory->residents[rank].host]] = rank;
    directory->own_host = directory->residents[directory->rank].host;
}

/* Each rank clears as many low bits as it has addresses. */
static int agree_on_address_count(MPI_Comm comm, int own_count)
{
    return __builtin_popcount(~host_common_bits(comm, (unsigned)(~0ULL << own_count)) | 1);
}

static bool gather_all(const void *own, size_t size, void *all, MPI_Comm comm)
{
    return host.Allgather(own, (int)size, MPI_BYTE, all, (int)size, MPI_BYTE, comm) == MPI_SUCCESS;
}

bool directory_create(MPI_Comm comm, const struct addresses *own, struct directory *directory)
{
    *directory = (struct directory){.address_count = agree_on_address_count(comm, own->count)};
    host.Comm_rank(comm, &directory->rank);
    host.Comm_size(comm, &directory->size);
    size_t size = (size_t)directory->size;
    size_t address_bytes = (size_t)directory->address_count * sizeof *own->items;
    directory->residents = calloc(size, sizeof *directory->residents);
    directory->addresses = calloc(size, address_bytes);
    directory->by_host = calloc(size, sizeof *directory->by_host);
    directory->host_starts = calloc(size + 1, sizeof *directory->host_starts);

    struct resident resident = {0};
    bool ready = find_leader(comm, directory->rank, &resident.leader) && directory->residents &&
                 directory->addresses && directory->by_host && directory->host_starts;
    if (host_all_agree(comm, ready) && ready &&
        gather_all(&resident, sizeof resident, directory->residents, comm) &&
        gather_all(own->items, address_bytes, directory->addresses, comm)) {
        sort_by_host(directory);
        return true;
    }
    free(directory->residents);
    free(directory->addresses);
    free(directory->by_host);
    free(directory->host_starts);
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
