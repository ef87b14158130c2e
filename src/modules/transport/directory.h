/* Who is where: each rank's host, and its addresses on the observed layer. */
#ifndef PVARIUM_MODULES_TRANSPORT_DIRECTORY_H
#define PVARIUM_MODULES_TRANSPORT_DIRECTORY_H

#include "common/layout.h"
#include "mpi/pmpi.h"

#include <stddef.h>
#include <stdint.h>

enum {
    MOST_ADDRESSES = 32
};

/* A rank has one for each network card or virtual interface that it uses. */
struct addresses {
    int count;
    uint64_t items[MOST_ADDRESSES];
};

/* Leaves out 0, repeats, and those that do not fit. */
void addresses_add(struct addresses *addresses, uint64_t address);

/* It is kept, since Open MPI learns a peer's address only with the first message. */
struct directory {
    int rank, size;
    struct layout hosts; /* as MPI_COMM_TYPE_SHARED groups the ranks */
    int own_host;
    int address_count;   /* the most that any rank has, and at least 1 */
    uint64_t *addresses; /* so many for each rank, padded with 0 */
};

/* Collective over `comm`, and fails on all ranks or on none. */
bool directory_create(MPI_Comm comm, const struct addresses *own, struct directory *directory);

static inline const uint64_t *directory_addresses_of(const struct directory *directory, int rank)
{
    return &directory->addresses[(size_t)rank * (size_t)directory->address_count];
}

/* Ascending. */
static inline const int *directory_ranks_of(const struct directory *directory, int host_number,
                                            int *count)
{
    *count = layout_node_size(&directory->hosts, host_number);
    return layout_members(&directory->hosts, host_number);
}

/* The lowest rank of a host leads it. */
static inline bool directory_is_leader(const struct directory *directory, int rank)
{
    return layout_offset_of(&directory->hosts, rank) == 0;
}

#endif
