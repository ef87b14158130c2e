/* Who is where: a table of all ranks that exists only while the map is being set up. */
#ifndef PVARIUM_TRANSPORT_CENSUS_H
#define PVARIUM_TRANSPORT_CENSUS_H

#include "host/host.h"

#include <stdint.h>

struct census_entry {
    uint64_t worker_id;
    int leader; /* the lowest rank on its host */
    int host;   /* hosts are numbered in the order of their leaders */
};

struct census {
    MPI_Comm comm;
    MPI_Comm node; /* the ranks of this host, as MPI_COMM_TYPE_SHARED groups them */
    int rank, size;
    int node_rank, node_size;
    int host_count;
    struct census_entry *entries; /* by rank */
    int *leaders;                 /* by host */
};

/* Collective over `comm`, and fails on all ranks or on none. Call census_clear either way. */
bool census_take(MPI_Comm comm, uint64_t own_worker_id, struct census *census);
void census_clear(struct census *census);

/* Collective. Sends a byte from each leader to every other, and between each leader and the next
 * rank on its host. */
void census_probe(const struct census *census);

#endif
