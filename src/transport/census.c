#include "transport/census.h"

#include "host/tags.h"

#include <stdlib.h>

static bool find_node(struct census *census, int *leader)
{
    if (host.Comm_split_type(census->comm, MPI_COMM_TYPE_SHARED, census->rank, MPI_INFO_NULL,
                             &census->node) != MPI_SUCCESS) {
        census->node = MPI_COMM_NULL;
        return false;
    }
    host.Comm_rank(census->node, &census->node_rank);
    host.Comm_size(census->node, &census->node_size);

    MPI_Group node_group, job_group;
    if (host.Comm_group(census->node, &node_group) != MPI_SUCCESS)
        return false;
    int status = host.Comm_group(census->comm, &job_group);
    if (status == MPI_SUCCESS) {
        status = host.Group_translate_ranks(node_group, 1, &(int){0}, job_group, leader);
        host.Group_free(&job_group);
    }
    host.Group_free(&node_group);
    return status == MPI_SUCCESS;
}

static void number_hosts(struct census *census)
{
    for (int rank = 0; rank < census->size; rank++) {
        struct census_entry *entry = &census->entries[rank];
        if (entry->leader == rank) {
            entry->host = census->host_count++;
            census->leaders[entry->host] = rank;
        } else {
            entry->host = census->entries[entry->leader].host;
        }
    }
}

bool census_take(MPI_Comm comm, uint64_t own_worker_id, struct census *census)
{
    *census = (struct census){.comm = comm};
    host.Comm_rank(comm, &census->rank);
    host.Comm_size(comm, &census->size);
    census->entries = calloc((size_t)census->size, sizeof *census->entries);
    census->leaders = calloc((size_t)census->size, sizeof *census->leaders);

    struct census_entry own = {.worker_id = own_worker_id};
    bool ready = find_node(census, &own.leader) && census->entries && census->leaders;
    if (!host_all_agree(comm, ready) || !ready ||
        host.Allgather(&own, sizeof own, MPI_BYTE, census->entries, sizeof own, MPI_BYTE, comm) !=
            MPI_SUCCESS)
        return false;
    number_hosts(census);
    return true;
}

void census_clear(struct census *census)
{
    if (census->node != MPI_COMM_NULL)
        host.Comm_free(&census->node);
    free(census->entries);
    free(census->leaders);
}

static void swap_byte(MPI_Comm comm, int to, int from)
{
    char sent = 0, received;
    host.Sendrecv(&sent, 1, MPI_BYTE, to, HOST_TAG_PROBE, &received, 1, MPI_BYTE, from,
                  HOST_TAG_PROBE, comm, MPI_STATUS_IGNORE);
}

void census_probe(const struct census *census)
{
    if (census->node_size > 1 && census->node_rank < 2)
        swap_byte(census->node, 1 - census->node_rank, 1 - census->node_rank);
    if (census->node_rank != 0)
        return;
    /* In ring order, so that no host is asked by all the others at once. */
    int hosts = census->host_count, own = census->entries[census->rank].host;
    for (int step = 1; step < hosts; step++)
        swap_byte(census->comm, census->leaders[(own + step) % hosts],
                  census->leaders[(own - step + hosts) % hosts]);
}
