#include "host/together.h"

#include "host/tags.h"

#include <stddef.h>

bool host_split_quietly(MPI_Comm comm, int colour, MPI_Comm *part)
{
    MPI_Errhandler handler;
    MPI_Comm made;
    host.Comm_get_errhandler(comm, &handler);
    host.Comm_set_errhandler(comm, MPI_ERRORS_RETURN);
    int status = host.Comm_split(comm, colour, 0, &made);
    host.Comm_set_errhandler(comm, handler);
    host.Errhandler_free(&handler);
    if (status != MPI_SUCCESS)
        return false;
    host.Comm_set_errhandler(made, MPI_ERRORS_RETURN);
    *part = made;
    return true;
}

/* Not MPI_Comm_dup, whose messages would answer the first collective of a rank without pvarium. */
bool host_copy_world(MPI_Comm *copy)
{
    const char *name = host.quirks.create_group_with_any_tag;
    __typeof__(host.Comm_create_group) unchecked = name ? host_function(name) : NULL;
    MPI_Group world;
    if (host.Comm_group(MPI_COMM_WORLD, &world) != MPI_SUCCESS)
        return false;
    int status = unchecked ? unchecked(MPI_COMM_WORLD, world, HOST_WORLD_TAG_HIDDEN, copy)
                           : host.Comm_create_group(MPI_COMM_WORLD, world, HOST_WORLD_TAG, copy);
    host.Group_free(&world);
    return status == MPI_SUCCESS &&
           host.Comm_set_errhandler(*copy, MPI_ERRORS_RETURN) == MPI_SUCCESS;
}

/* Not MPI_Allreduce: the user may have forced an algorithm that fails on a single int. A number may
 * be joined in twice. */
static void spread(MPI_Comm comm, int64_t *numbers, int count, int64_t (*join)(int64_t, int64_t))
{
    int rank, size;
    host.Comm_rank(comm, &rank);
    host.Comm_size(comm, &size);
    for (long long stride = 1; stride < size; stride *= 2) {
        int64_t received[HOST_MOST_AGREED] = {0};
        host.Sendrecv(numbers, count, MPI_INT64_T, (int)((rank + stride) % size),
                      HOST_TAG_AGREEMENT, received, count, MPI_INT64_T,
                      (int)((rank - stride + size) % size), HOST_TAG_AGREEMENT, comm,
                      MPI_STATUS_IGNORE);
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

void host_find_least(MPI_Comm comm, int64_t *numbers, int count)
{
    spread(comm, numbers, count, least_of);
}

unsigned host_common_bits(MPI_Comm comm, unsigned bits)
{
    int64_t common = bits;
    spread(comm, &common, 1, bits_of_both);
    return (unsigned)common;
}

bool host_all_agree(MPI_Comm comm, bool yes)
{
    return host_common_bits(comm, yes) != 0;
}

/* Not MPI_Allreduce, whose forced algorithms may fail on a single int. */
int host_poll_ranks(MPI_Comm comm, int size, int yes, int *all_say_yes)
{
    int status = host.Scan(&yes, all_say_yes, 1, MPI_INT, MPI_MIN, comm);
    return status == MPI_SUCCESS ? host.Bcast(all_say_yes, 1, MPI_INT, size - 1, comm) : status;
}
