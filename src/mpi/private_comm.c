#include "mpi/private_comm.h"

#include "mpi/tags.h"

#include <stddef.h>

bool pmpi_split_quietly(MPI_Comm comm, int colour, MPI_Comm *part)
{
    MPI_Errhandler handler;
    MPI_Comm made;
    pmpi.Comm_get_errhandler(comm, &handler);
    pmpi.Comm_set_errhandler(comm, MPI_ERRORS_RETURN);
    int status = pmpi.Comm_split(comm, colour, 0, &made);
    pmpi.Comm_set_errhandler(comm, handler);
    pmpi.Errhandler_free(&handler);
    if (status != MPI_SUCCESS)
        return false;
    pmpi.Comm_set_errhandler(made, MPI_ERRORS_RETURN);
    *part = made;
    return true;
}

/* Not MPI_Comm_dup, whose messages would answer the first collective of a rank without pvarium. */
bool pmpi_copy_world(MPI_Comm *copy)
{
    const char *name = pmpi.quirks.create_group_with_any_tag;
    __typeof__(pmpi.Comm_create_group) unchecked = name ? pmpi_function(name) : NULL;
    MPI_Group world;
    if (pmpi.Comm_group(MPI_COMM_WORLD, &world) != MPI_SUCCESS)
        return false;
    int status = unchecked ? unchecked(MPI_COMM_WORLD, world, OWN_WORLD_TAG_HIDDEN, copy)
                           : pmpi.Comm_create_group(MPI_COMM_WORLD, world, OWN_WORLD_TAG, copy);
    pmpi.Group_free(&world);
    return status == MPI_SUCCESS &&
           pmpi.Comm_set_errhandler(*copy, MPI_ERRORS_RETURN) == MPI_SUCCESS;
}

/* Not MPI_Allreduce, whose forced algorithms may fail on a single int. */
int pmpi_poll_ranks(MPI_Comm comm, int size, int yes, int *all_say_yes)
{
    int status = pmpi.Scan(&yes, all_say_yes, 1, MPI_INT, MPI_MIN, comm);
    return status == MPI_SUCCESS ? pmpi.Bcast(all_say_yes, 1, MPI_INT, size - 1, comm) : status;
}
