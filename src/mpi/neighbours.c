#include "mpi/neighbours.h"

#include <stdlib.h>

static struct neighbours *allocate(int count)
{
    struct neighbours *neighbours = calloc(1, sizeof *neighbours + (size_t)count * sizeof(int));
    if (neighbours)
        neighbours->count = count;
    return neighbours;
}

static struct neighbours *in_grid(MPI_Comm comm)
{
    int dimensions = 0;
    pmpi.Cartdim_get(comm, &dimensions);
    struct neighbours *found = allocate(2 * dimensions);
    for (int i = 0; found && i < found->count; i += 2)
        pmpi.Cart_shift(comm, i / 2, 1, &found->ranks[i], &found->ranks[i + 1]);
    return found;
}

static struct neighbours *in_graph(MPI_Comm comm, int own_rank)
{
    int count = 0;
    pmpi.Graph_neighbors_count(comm, own_rank, &count);
    struct neighbours *found = allocate(count);
    if (found)
        pmpi.Graph_neighbors(comm, own_rank, count, found->ranks);
    return found;
}

static struct neighbours *in_distributed_graph(MPI_Comm comm)
{
    int in = 0, out = 0;
    pmpi.Dist_graph_neighbors_count(comm, &in, &out, &(int){0});
    /* Sources and weights, which the MPI libraries insist on having room for. */
    int *unwanted = calloc(2 * (size_t)in + (size_t)out + 1, sizeof *unwanted);
    struct neighbours *found = unwanted ? allocate(out) : NULL;
    if (found)
        pmpi.Dist_graph_neighbors(comm, in, unwanted, unwanted + in, out, found->ranks,
                                  unwanted + in + in);
    free(unwanted);
    return found;
}

struct neighbours *neighbours_create(MPI_Comm comm, int own_rank)
{
    int topology = MPI_UNDEFINED;
    pmpi.Topo_test(comm, &topology);
    if (topology == MPI_CART)
        return in_grid(comm);
    if (topology == MPI_GRAPH)
        return in_graph(comm, own_rank);
    return topology == MPI_DIST_GRAPH ? in_distributed_graph(comm) : NULL;
}
