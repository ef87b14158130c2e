#include "mpi/together.h"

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

/* Not MPI_Allreduce: the user may have forced an algorithm that fails on a single int. A number may
 * be joined in twice. */
static void spread(MPI_Comm comm, int64_t *numbers, int count, int64_t (*join)(int64_t, int64_t))
{
    int rank, size;
    pmpi.Comm_rank(comm, &rank);
    pmpi.Comm_size(comm, &size);
    for (long long stride = 1; stride < size; stride *= 2) {
        int64_t received[MOST_AGREED] = {0};
        pmpi.Sendrecv(numbers, count, MPI_INT64_T, (int)((rank + stride) % size), OWN_TAG_AGREEMENT,
                      received, count, MPI_INT64_T, (int)((rank - stride + size) % size),
                      OWN_TAG_AGREEMENT, comm, MPI_STATUS_IGNORE);
        for (int i = 0; i < count; i++)
            numbers[i] = join(numbers[i], received[i]);
    }
}

static int64_t least_of(int64_t a, int64_t b)
{
    return a < b ? a : b;
}

static int64_t bits_of_both(int64_t a, int64_t b)
{
    return a & b;
}

void pmpi_find_least(MPI_Comm comm, int64_t *numbers, int count)
{
    spread(comm, numbers, count, least_of);
}

unsigned pmpi_common_bits(MPI_Comm comm, unsigned bits)
{
    int64_t common = bits;
    spread(comm, &common, 1, bits_of_both);
    return (unsigned)common;
}

bool pmpi_all_agree(MPI_Comm comm, bool yes)
{
    return pmpi_common_bits(comm, yes) != 0;
}

/* Not MPI_Allreduce, whose forced algorithms may fail on a single int. */
int pmpi_poll_ranks(MPI_Comm comm, int size, int yes, int *all_say_yes)
{
    int status = pmpi.Scan(&yes, all_say_yes, 1, MPI_INT, MPI_MIN, comm);
    return status == MPI_SUCCESS ? pmpi.Bcast(all_say_yes, 1, MPI_INT, size - 1, comm) : status;
}
