#include "mpi/survivors.h"

bool pmpi_tolerates_faults(void)
{
    const char *name = pmpi.quirks.fault_tolerance_switch;
    const bool *is_on = name ? symbols_as_bound_in(pmpi.library, name) : NULL;
    return is_on && *is_on;
}

static bool add_if_fewer(MPI_Group part, MPI_Group whole, struct rangeset *members)
{
    int size, size_of_whole;
    pmpi.Group_size(part, &size);
    pmpi.Group_size(whole, &size_of_whole);
    if (size == size_of_whole)
        return false;
    for (int rank = 0, in_whole; rank < size; rank++)
        if (pmpi.Group_translate_ranks(part, 1, &rank, whole, &in_whole) != MPI_SUCCESS ||
            !rangeset_add(members, in_whole, in_whole))
            return false;
    return true;
}

bool pmpi_find_survivors(MPI_Comm comm, struct rangeset *survivors)
{
    int (*shrink)(MPI_Comm, MPI_Comm *) = pmpi_function("PMPIX_Comm_shrink");
    MPI_Comm shrunk;
    if (!shrink || shrink(comm, &shrunk) != MPI_SUCCESS)
        return false;
    MPI_Group part, whole;
    pmpi.Comm_group(shrunk, &part);
    pmpi.Comm_group(comm, &whole);
    bool ok = add_if_fewer(part, whole, survivors);
    pmpi.Group_free(&part);
    pmpi.Group_free(&whole);
    pmpi.Comm_free(&shrunk);
    return ok;
}
