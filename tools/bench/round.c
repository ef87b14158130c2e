/* Rounds of an 8-byte MPI_Irecv, MPI_Send and MPI_Wait with the next rank, or alone with itself,
 * for callgrind to count in measured_rounds. Arguments: the number of rounds, and then any of
 *
 *   timers    starts mpi_time and the three functions' timers
 *   test, testany, iprobe   make each round one such call, which finds nothing
 *   threads   asks for MPI_THREAD_MULTIPLE */
#include <mpi.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum {
    TAG_NEVER_SENT = 1
};

static int next, previous;
static MPI_Request pending;

static void exchange(long rounds)
{
    double sent = 1, received;
    while (rounds-- > 0) {
        MPI_Request request;
        MPI_Irecv(&received, 1, MPI_DOUBLE, previous, 0, MPI_COMM_WORLD, &request);
        MPI_Send(&sent, 1, MPI_DOUBLE, next, 0, MPI_COMM_WORLD);
        MPI_Wait(&request, MPI_STATUS_IGNORE);
    }
}

static void test(long rounds)
{
    for (int flag; rounds-- > 0;)
        MPI_Test(&pending, &flag, MPI_STATUS_IGNORE);
}

static void testany(long rounds)
{
    for (int index, flag; rounds-- > 0;)
        MPI_Testany(1, &pending, &index, &flag, MPI_STATUS_IGNORE);
}

static void iprobe(long rounds)
{
    for (int flag; rounds-- > 0;)
        MPI_Iprobe(MPI_ANY_SOURCE, 0, MPI_COMM_WORLD, &flag, MPI_STATUS_IGNORE);
}

static void (*volatile run_rounds)(long rounds) = exchange;

__attribute__((noinline)) static void measured_rounds(long rounds)
{
    run_rounds(rounds);
    __asm__(""); /* no tail call, which would end the count */
}

static bool start_timers(void)
{
    static const char *const names[] = {"mpi_time", "mpi_irecv_time", "mpi_send_time",
                                        "mpi_wait_time"};
    MPI_T_pvar_session session;
    MPI_T_init_thread(MPI_THREAD_SINGLE, &(int){0});
    MPI_T_pvar_session_create(&session);
    for (size_t i = 0; i < sizeof names / sizeof *names; i++) {
        int index = -1;
        MPI_T_pvar_handle handle;
        MPI_T_pvar_get_index(names[i], MPI_T_PVAR_CLASS_TIMER, &index);
        MPI_T_pvar_handle_alloc(session, index, NULL, &handle, &(int){0});
        if (MPI_T_pvar_start(session, handle) != MPI_SUCCESS)
            return false;
    }
    return true;
}

static bool is_given(const char *word, char **arguments)
{
    while (*arguments && strcmp(*arguments, word) != 0)
        arguments++;
    return *arguments != NULL;
}

int main(int argc, char **argv)
{
    if (argc < 2)
        return 2;
    int level = is_given("threads", argv) ? MPI_THREAD_MULTIPLE : MPI_THREAD_SINGLE;
    MPI_Init_thread(NULL, NULL, level, &level);
    int rank, size;
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Comm_size(MPI_COMM_WORLD, &size);
    next = (rank + 1) % size;
    previous = (rank + size - 1) % size;
    if (is_given("timers", argv) && !start_timers()) {
        fputs("round: cannot start the timers\n", stderr);
        MPI_Abort(MPI_COMM_WORLD, 1);
    }
    usleep(20000); /* for the cycle counter's calibration */
    run_rounds = is_given("test", argv)      ? test
                 : is_given("testany", argv) ? testany
                 : is_given("iprobe", argv)  ? iprobe
                                             : exchange;
    if (run_rounds != exchange)
        MPI_Irecv(NULL, 0, MPI_BYTE, previous, TAG_NEVER_SENT, MPI_COMM_WORLD, &pending);
    long rounds = strtol(argv[1], NULL, 10);
    run_rounds(rounds); /* sampling takes a while to settle */
    measured_rounds(rounds);
    if (run_rounds != exchange && MPI_Cancel(&pending) == MPI_SUCCESS)
        MPI_Request_free(&pending);
    return MPI_Finalize();
}
