#include "host/survivors.h"

bool host_tolerates_faults(void)
{
    const char *name = host.quirks.fault_tolerance_switch;
    const bool *is_on = name ? symbols_as_bound_in(host.library, name) : NULL;
    return is_on && *is_on;
}

static bool add_if_fewer(MPI_Group part, MPI_Group whole, struct rangeset *members)
{
    int size, size_of_whole;
    host.Group_size(part, &size);
    host.Group_size(whole, &size_of_whole);
    if (size == size_of_whole)
        return false;
    for (int rank = 0, in_whole; rank < size; rank++)
        if (host.Group_translate_ranks(part, 1, &rank, whole, &in_whole) != MPI_SUCCESS ||
            !rangeset_add(members, in_whole, in_whole))
            return false;
    return true;
}

bool host_find_survivors(MPI_Comm comm, struct rangeset *survivors)
{
    int (*shrink)(MPI_Comm, MPI_Comm *) = host_function("PMPIX_Comm_shrink");
    MPI_Comm shrunk;
    if (!shrink || shrink(comm, &shrunk) != MPI_SUCCESS)
        return false;
    MPI_Group part, whole;
    host.Comm_group(shrunk, &part);
    host.Comm_group(comm, &whole);
    bool ok = add_if_fewer(part, whole, survivors);
    host.Group_free(&part);
    host.Group_free(&whole);
    host.Comm_free(&shrunk);
    return ok;
}
