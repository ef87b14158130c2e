#include "mpi/survivors.h"

#include <stdlib.h>

bool pmpi_tolerates_faults(void)
{
    static const bool never, *_Atomic is_on;
    if (!is_on) {
        const char *name = pmpi.quirks.fault_tolerance_switch;
        const bool *found = name ? symbols_as_bound_in(pmpi.library, name) : NULL;
        is_on = found ? found : &never;
    }
    return *is_on;
}

static bool keep_if_fewer(MPI_Group part, MPI_Group whole, struct team *team)
{
    int size, place;
    pmpi.Group_size(part, &size);
    pmpi.Group_rank(part, &place);
    int *members = size < team->size ? calloc((size_t)size, sizeof *members) : NULL;
    for (int rank = 0; members && rank < size; rank++)
        pmpi.Group_translate_ranks(part, 1, &rank, whole, &members[rank]);
    if (members)
        *team = (struct team){team->comm, members, size, place};
    return members != NULL;
}

bool pmpi_find_survivors(struct team *team)
{
    int (*shrink)(MPI_Comm, MPI_Comm *) = pmpi_function("PMPIX_Comm_shrink");
    MPI_Comm shrunk;
    if (!shrink || shrink(team->comm, &shrunk) != MPI_SUCCESS)
        return false;
    MPI_Group part, whole;
    pmpi.Comm_group(shrunk, &part);
    pmpi.Comm_group(team->comm, &whole);
    bool ok = keep_if_fewer(part, whole, team);
    pmpi.Group_free(&part);
    pmpi.Group_free(&whole);
    pmpi.Comm_free(&shrunk);
    return ok;
}
