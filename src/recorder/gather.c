#include "recorder/gather.h"

#include "client/json_values.h"
#include "host/tags.h"

#include <limits.h>
#include <stdlib.h>

static void send_report(json_t *report, int parent, MPI_Comm comm)
{
    size_t size;
    char *text = json_to_text(report, LAYOUT_COMPACT, &size);
    PMPI_Send(text, text && size <= INT_MAX ? (int)size : 0, MPI_CHAR, parent, HOST_TAG_REPORT,
              comm);
    free(text);
    json_decref(report);
}

static json_t *receive_report(int child, MPI_Comm comm)
{
    MPI_Status status;
    int size = 0;
    if (PMPI_Probe(child, HOST_TAG_REPORT, comm, &status) == MPI_SUCCESS)
        PMPI_Get_count(&status, MPI_CHAR, &size);
    /* Without a buffer the receive fails as truncated, which still releases the sender. */
    char *text = malloc((size_t)size + 1);
    int received =
        PMPI_Recv(text, text ? size : 0, MPI_CHAR, child, HOST_TAG_REPORT, comm, &status);
    json_t *report =
        text && received == MPI_SUCCESS ? json_loadb(text, (size_t)size, 0, NULL) : NULL;
    free(text);
    return report;
}

json_t *gather_reports(json_t *report, void (*merge)(json_t **report, json_t *later), MPI_Comm comm)
{
    int rank, size;
    PMPI_Comm_rank(comm, &rank);
    PMPI_Comm_size(comm, &size);
    for (long long stride = 1; stride < size; stride *= 2) {
        if (rank & stride) {
            send_report(report, rank - (int)stride, comm);
            return NULL;
        }
        if (rank + stride < size)
            merge(&report, receive_report(rank + (int)stride, comm));
    }
    return report;
}
