/* Seeded messages on communicators that come and go, in random orders. It prints each as
 * "FROM TO BYTES" in world ranks, into a file for each rank: sent.RANK. */
#include "unit/unit.h"

#include <mpi.h>
#include <stdio.h>

enum {
    MOST_RANKS = 64,
    COMMUNICATORS = 12,
    MESSAGES = 40,
    LONGEST = 5000
};

static void send_somehow(int way, const short *data, int count, int to, MPI_Comm comm)
{
    MPI_Request request;
    if (way == 0) {
        MPI_Send(data, count, MPI_SHORT, to, 0, comm);
    } else if (way == 1) {
        MPI_Ssend(data, count, MPI_SHORT, to, 0, comm);
    } else if (way == 2) {
        MPI_Isend(data, count, MPI_SHORT, to, 0, comm, &request);
        MPI_Wait(&request, MPI_STATUS_IGNORE);
    } else {
        MPI_Sendrecv(data, count, MPI_SHORT, to, 0, NULL, 0, MPI_SHORT, MPI_PROC_NULL, 0, comm,
                     MPI_STATUS_IGNORE);
    }
}

/* All ranks draw the same numbers. `members` holds the world rank of each rank. */
static void talk(MPI_Comm comm, const int *members, FILE *ledger)
{
    static short data[LONGEST];
    int rank, size;
    MPI_Comm_rank(comm, &rank);
    MPI_Comm_size(comm, &size);
    for (int i = 0; i < MESSAGES; i++) {
        int from = random_below(size), to = (from + 1 + random_below(size / 2)) % size;
        int count = random_below(LONGEST) >> random_below(13), way = random_below(4);
        if (rank == to)
            MPI_Recv(data, LONGEST, MPI_SHORT, from, 0, comm, MPI_STATUS_IGNORE);
        if (rank == from) {
            send_somehow(way, data, count, to, comm);
            fprintf(ledger, "%d %d %zu\n", members[from], members[to], count * sizeof *data);
        }
    }
}

int main(void)
{
    int rank, size, members[MOST_RANKS] = {0};
    char name[32];
    MPI_Init(NULL, NULL);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Comm_size(MPI_COMM_WORLD, &size);
    snprintf(name, sizeof name, "sent.%d", rank);
    FILE *ledger = fopen(name, "w");
    for (int round = 0; round < COMMUNICATORS; round++) {
        for (int i = 0; i < size; i++) {
            int other = random_below(i + 1);
            members[i] = members[other];
            members[other] = i;
        }
        int key = 0;
        while (members[key] != rank)
            key++;
        MPI_Comm comm;
        MPI_Comm_split(MPI_COMM_WORLD, 0, key, &comm);
        talk(comm, members, ledger);
        MPI_Allreduce(MPI_IN_PLACE, &key, 1, MPI_INT, MPI_SUM, comm);
        MPI_Comm_free(&comm);
    }
    fclose(ledger);
    return MPI_Finalize();
}
