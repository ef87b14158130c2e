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

bool directory_create(MPI_Comm comm, uint64_t own_address, struct directory *directory)
{
    *directory = (struct directory){0};
    host.Comm_rank(comm, &directory->rank);
    host.Comm_size(comm, &directory->size);
    size_t size = (size_t)directory->size;
    directory->residents = calloc(size, sizeof *directory->residents);
    directory->by_host = calloc(size, sizeof *directory->by_host);
    directory->host_starts = calloc(size + 1, sizeof *directory->host_starts);

    struct resident own = {.address = own_address};
    bool ready = find_leader(comm, directory->rank, &own.leader) && directory->residents &&
                 directory->by_host && directory->host_starts;
    if (host_all_agree(comm, ready) && ready &&
        host.Allgather(&own, sizeof own, MPI_BYTE, directory->residents, sizeof own, MPI_BYTE,
                       comm) == MPI_SUCCESS) {
        sort_by_host(directory);
        return true;
    }
    free(directory->residents);
    free(directory->by_host);
    free(directory->host_starts);
    return false;
}
