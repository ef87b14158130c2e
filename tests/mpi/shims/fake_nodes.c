/* Open MPI cannot be told to see several nodes in one host. FAKE_NODES has a letter for each rank
 * of MPI_COMM_WORLD, and ranks with the same letter share a node. */
#include <mpi.h>
#include <stdlib.h>

#include "mpi/programs/pmpi_own.h"

int PMPI_Comm_split_type(MPI_Comm comm, int type, int key, MPI_Info info, MPI_Comm *node)
{
    (void)type, (void)info;
    const char *rank = getenv("OMPI_COMM_WORLD_RANK"), *nodes = getenv("FAKE_NODES");
    if (!rank || !nodes)
        abort();
    return PMPI_OWN(PMPI_Comm_split)(comm, nodes[strtol(rank, NULL, 10)], key, node);
}
