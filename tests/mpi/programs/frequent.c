/* frequent JOB ROUNDS: short calls in a tight loop on one rank, which pvarium samples.
 *
 *   rounds   Irecv, Send and Wait, and then as many tests that find nothing
 *   timer    the same, and then again while a timer runs. It says if that misses a call.
 *   finds    each kind of test, with a message of 8 to 40 bytes after every 1,000 */
#include <mpi.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define SELF MPI_COMM_SELF

/* NOLINTBEGIN(*MPI-Checker): it knows no tests */
static char in[64], out[64];

static void make_rounds(long rounds)
{
    MPI_Request request;
    for (long i = 0; i < rounds; i++) {
        MPI_Irecv(in, sizeof in, MPI_BYTE, 0, 0, SELF, &request);
        MPI_Send(out, 8, MPI_BYTE, 0, 0, SELF);
        MPI_Wait(&request, MPI_STATUS_IGNORE);
    }
    MPI_Irecv(in, 0, MPI_BYTE, 0, 0, SELF, &request);
    for (long i = 0; i < rounds; i++)
        MPI_Test(&request, &(int){0}, MPI_STATUS_IGNORE);
    MPI_Cancel(&request);
    MPI_Request_free(&request);
}

static void time_rounds(long rounds)
{
    MPI_T_pvar_session session;
    MPI_T_pvar_handle handle;
    int index;
    double seconds;
    make_rounds(rounds);
    MPI_T_init_thread(MPI_THREAD_SINGLE, &(int){0});
    MPI_T_pvar_session_create(&session);
    MPI_T_pvar_get_index("mpi_irecv_time", MPI_T_PVAR_CLASS_TIMER, &index);
    MPI_T_pvar_handle_alloc(session, index, NULL, &handle, &(int){0});
    MPI_T_pvar_start(session, handle);
    for (double before = 0; rounds-- > 0; before = seconds) {
        make_rounds(1);
        MPI_T_pvar_read(session, handle, &seconds);
        if (seconds - before < 8e-6)
            printf("two calls added only %g s\n", seconds - before);
    }
}

/* The second request is the one that completes. */
static int has_found(int kind, MPI_Request requests[2], MPI_Status *statuses)
{
    int found = 0, indices[2];
    if (kind == 0)
        MPI_Test(&requests[1], &found,
                 statuses == MPI_STATUSES_IGNORE ? MPI_STATUS_IGNORE : statuses);
    else if (kind == 1)
        MPI_Testany(2, requests, indices, &found,
                    statuses == MPI_STATUSES_IGNORE ? MPI_STATUS_IGNORE : statuses);
    else if (kind == 2)
        MPI_Testsome(2, requests, &found, indices, statuses);
    else if (kind == 3)
        MPI_Testall(2, requests, &found, statuses);
    else
        MPI_Iprobe(0, 1, SELF, &found, MPI_STATUS_IGNORE);
    return found;
}

static void find_messages(int kind, long rounds)
{
    MPI_Status statuses[2];
    for (long i = 0; i < rounds; i++) {
        MPI_Request requests[2] = {MPI_REQUEST_NULL, MPI_REQUEST_NULL}, sent = MPI_REQUEST_NULL;
        if (kind < 4)
            MPI_Irecv(in, sizeof in, MPI_BYTE, MPI_ANY_SOURCE, 1, SELF, &requests[1]);
        for (int tests = 1; !has_found(kind, requests, i % 2 ? statuses : MPI_STATUSES_IGNORE);
             tests++)
            if (tests == 1000)
                MPI_Isend(out, 8 * (kind + 1), MPI_BYTE, 0, 1, SELF, &sent);
        if (kind == 4)
            MPI_Recv(in, sizeof in, MPI_BYTE, 0, 1, SELF, MPI_STATUS_IGNORE);
        MPI_Wait(&sent, MPI_STATUS_IGNORE);
    }
}
/* NOLINTEND(*MPI-Checker) */

int main(int argc, char **argv)
{
    if (argc != 3)
        return 2;
    MPI_Init(NULL, NULL);
    usleep(20000); /* for the cycle counter's calibration */
    long rounds = strtol(argv[2], NULL, 10);
    if (strcmp(argv[1], "rounds") == 0)
        make_rounds(rounds);
    else if (strcmp(argv[1], "timer") == 0)
        time_rounds(rounds);
    else
        for (int kind = 0; kind < 5; kind++)
            find_messages(kind, rounds);
    return MPI_Finalize();
}
