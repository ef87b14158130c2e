#include "mpi/nodes.h"

static bool find_first_member(MPI_Comm part, MPI_Comm whole, int *rank)
{
    MPI_Group part_group, whole_group;
    if (pmpi.Comm_group(part, &part_group) != MPI_SUCCESS)
        return false;
    int status = pmpi.Comm_group(whole, &whole_group);
    if (status == MPI_SUCCESS) {
        status = pmpi.Group_translate_ranks(part_group, 1, &(int){0}, whole_group, rank);
        pmpi.Group_free(&whole_group);
    }
    pmpi.Group_free(&part_group);
    return status == MPI_SUCCESS;
}

bool nodes_find_first_rank(MPI_Comm comm, int *first)
{
    MPI_Comm node;
    if (pmpi.Comm_split_type(comm, MPI_COMM_TYPE_SHARED, 0, MPI_INFO_NULL, &node) != MPI_SUCCESS)
        return false;
    bool found = find_first_member(node, comm, first);
    pmpi.Comm_free(&node);
    return found;
}
