#include "runtime/recorder/gather.h"

#include "common/json_values.h"
#include "mpi/tags.h"
#include "profile/document/parsing.h"

#include <limits.h>
#include <stdlib.h>

static void send_bytes(const void *bytes, int size, int to, MPI_Comm comm)
{
    PMPI_Send(bytes, size, MPI_CHAR, to, OWN_TAG_REPORT, comm);
}

static bool receive_bytes(void *bytes, int size, int from, MPI_Comm comm)
{
    return PMPI_Recv(bytes, size, MPI_CHAR, from, OWN_TAG_REPORT, comm, MPI_STATUS_IGNORE) ==
           MPI_SUCCESS;
}

static void send_share(json_t *share, int parent, MPI_Comm comm)
{
    size_t size;
    char *text = json_to_text(share, LAYOUT_COMPACT, &size);
    json_decref(share);
    send_bytes(text, text && size <= INT_MAX ? (int)size : 0, parent, comm);
    free(text);
}

static json_t *receive_share(int child, MPI_Comm comm)
{
    MPI_Status status;
    int size = 0;
    if (PMPI_Probe(child, OWN_TAG_REPORT, comm, &status) == MPI_SUCCESS)
        PMPI_Get_count(&status, MPI_CHAR, &size);
    /* Without a buffer the receive fails as truncated, which still releases the sender. */
    char *text = malloc((size_t)size + 1);
    bool has_come = receive_bytes(text, text ? size : 0, child, comm);
    if (text && has_come)
        return parse_and_free(text, (size_t)size);
    free(text);
    return NULL;
}

static int member_at(const struct rangeset *members, long long place)
{
    const struct range *range = members->ranges;
    for (; place > range->last - range->first; range++)
        place -= range->last - range->first + 1;
    return range->first + (int)place;
}

static int place_of(const struct rangeset *members, int rank)
{
    int place = 0;
    const struct range *range = members->ranges;
    for (; rank > range->last; range++)
        place += range->last - range->first + 1;
    return place + rank - range->first;
}

json_t *gather_shares(json_t *share, void (*merge)(json_t **share, json_t *later),
                      const struct rangeset *members, MPI_Comm comm)
{
    int rank;
    PMPI_Comm_rank(comm, &rank);
    int place = place_of(members, rank), count = rangeset_size(members);
    for (long long stride = 1; stride < count; stride *= 2) {
        if (place & stride) {
            send_share(share, member_at(members, place - stride), comm);
            return NULL;
        }
        if (place + stride < count)
            merge(&share, receive_share(member_at(members, place + stride), comm));
    }
    return share;
}

void gather_for_all(void *value, void *scratch, int size,
                    void (*join)(void *value, const void *later), const struct rangeset *members,
                    MPI_Comm comm)
{
    int rank;
    PMPI_Comm_rank(comm, &rank);
    int place = place_of(members, rank), count = rangeset_size(members);
    long long stride = 1;
    for (; stride < count && !(place & stride); stride *= 2)
        if (place + stride < count &&
            receive_bytes(scratch, size, member_at(members, place + stride), comm))
            join(value, scratch);
    if (place > 0) {
        send_bytes(value, size, member_at(members, place - stride), comm);
        receive_bytes(value, size, member_at(members, place - stride), comm);
    }
    while ((stride /= 2) > 0)
        if (place + stride < count)
            send_bytes(value, size, member_at(members, place + stride), comm);
}
