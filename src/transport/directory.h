/* Who is where: each rank's host, and its address on the observed layer. */
#ifndef PVARIUM_TRANSPORT_DIRECTORY_H
#define PVARIUM_TRANSPORT_DIRECTORY_H

#include "host/host.h"

#include <stdint.h>

struct resident {
    uint64_t address; /* or 0 */
    int leader;       /* the lowest rank of its host, as MPI_COMM_TYPE_SHARED groups them */
    int host;         /* hosts are numbered in the order of their leaders */
};

/* It is kept, since Open MPI learns a peer's address only with the first message. */
struct directory {
    int rank, size;
    int own_host, host_count;
    struct resident *residents; /* by rank */
    int *by_host;               /* all ranks */
    int *host_starts;           /* where each host begins in `by_host`, and where the last ends */
};

/* Collective over `comm`, and fails on all ranks or on none. */
bool directory_create(MPI_Comm comm, uint64_t own_address, struct directory *directory);

/* Ascending. */
static inline const int *directory_ranks_of(const struct directory *directory, int host_number,
                                            int *count)
{
    const int *start = &directory->host_starts[host_number];
    *count = start[1] - start[0];
    return &directory->by_host[start[0]];
}

#endif
