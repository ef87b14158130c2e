#include "recorder/gather.h"

#include "client/json_values.h"
#include "host/tags.h"
#include "recorder/tally.h"

#include <limits.h>
#include <stdlib.h>

static void send_tally(json_t *tally, int parent, MPI_Comm comm)
{
    size_t size;
    char *text = json_to_text(tally, LAYOUT_COMPACT, &size);
    PMPI_Send(text, text && size <= INT_MAX ? (int)size : 0, MPI_CHAR, parent, HOST_TAG_TALLY,
              comm);
    free(text);
    json_decref(tally);
}

static json_t *receive_tally(int child, MPI_Comm comm)
{
    MPI_Status status;
    int size = 0;
    if (PMPI_Probe(child, HOST_TAG_TALLY, comm, &status) == MPI_SUCCESS)
        PMPI_Get_count(&status, MPI_CHAR, &size);
    /* Without a buffer the receive fails as truncated, which still releases the sender. */
    char *text = malloc((size_t)size + 1);
    int received = PMPI_Recv(text, text ? size : 0, MPI_CHAR, child, HOST_TAG_TALLY, comm, &status);
    json_t *tally =
        text && received == MPI_SUCCESS ? json_loadb(text, (size_t)size, 0, NULL) : NULL;
    free(text);
    return tally;
}

json_t *gather_tallies(json_t *tally, MPI_Comm comm)
{
    int rank, size;
    PMPI_Comm_rank(comm, &rank);
    PMPI_Comm_size(comm, &size);
    for (long long stride = 1; stride < size; stride *= 2) {
        if (rank & stride) {
            send_tally(tally, rank - (int)stride, comm);
            return NULL;
        }
        if (rank + stride < size)
            tally_merge(&tally, receive_tally(rank + (int)stride, comm));
    }
    return tally;
}
