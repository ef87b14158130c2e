/* Rank 0 waits in MPI_Recv, and then rank 1 ends the job in the way that the argument names. */
#include <mpi.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <unistd.h>

static int *volatile nowhere;

static void go_on(int number)
{
    (void)number;
}

/* A program may ask for the handlers, and set its own. */
static void use_signals(void)
{
    struct sigaction old;
    sigaction(SIGXCPU, NULL, &old);
    printf("%d %d\n", old.sa_handler == SIG_DFL, signal(SIGTERM, go_on) == SIG_DFL);
    raise(SIGTERM);
}

static void end_badly(const char *way)
{
    if (strcmp(way, "abort") == 0)
        MPI_Abort(MPI_COMM_WORLD, 3);
    if (strcmp(way, "error") == 0)
        MPI_Send(NULL, 0, MPI_INT, 99, 0, MPI_COMM_WORLD);
    if (strcmp(way, "fault") == 0)
        *nowhere = 1;
    if (strcmp(way, "assertion") == 0)
        abort();
    if (strcmp(way, "exit") == 0)
        exit(4);
    if (strcmp(way, "_exit") == 0)
        _exit(5);
    if (strcmp(way, "term") == 0 || strcmp(way, "kill") == 0)
        raise(way[0] == 't' ? SIGTERM : SIGKILL);
    /* MPICH 5 returns from an abort. */
    if (strcmp(way, "hang") == 0)
        fclose(fopen("hanging", "w"));
    for (;;)
        pause();
}

int main(int argc, char **argv)
{
    int rank, size;
    MPI_Init(&argc, &argv);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Comm_size(MPI_COMM_WORLD, &size);
    MPI_Barrier(MPI_COMM_WORLD);
    if (strcmp(argv[1], "signals") == 0) {
        use_signals();
        return MPI_Finalize();
    }
    if (rank < size - 1)
        MPI_Recv(NULL, 0, MPI_INT, size - 1, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
    usleep(300000);
    end_badly(argv[1]);
    return 0;
}
