/* Who is where: each rank's host, and its addresses on the observed layer. */
#ifndef PVARIUM_TRANSPORT_DIRECTORY_H
#define PVARIUM_TRANSPORT_DIRECTORY_H

#include "host/host.h"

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

struct resident {
    int leader; /* the lowest rank of its host, as MPI_COMM_TYPE_SHARED groups them */
    int host;   /* hosts are numbered in the order of their leaders */
};

/* It is kept, since Open MPI learns a peer's address only with the first message. */
struct directory {
    int rank, size;
    int own_host, host_count;
    struct resident *residents; /* by rank */
    int address_count;          /* the most that any rank has, and at least 1 */
    uint64_t *addresses;        /* so many for each rank, padded with 0 */
    int *by_host;               /* all ranks */
    int *host_starts;           /* where each host begins in `by_host`, and where the last ends */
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
    const int *start = &directory->host_starts[host_number];
    *count = start[1] - start[0];
    return &directory->by_host[start[0]];
}

#endif
