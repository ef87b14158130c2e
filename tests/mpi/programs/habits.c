/* Has the habit that its argument names, which a tool in its process could disturb. */
#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <locale.h>
#include <mpi.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

static int is_stopped(void)
{
    return access("stop", F_OK) == 0;
}

static void send_to_itself(void)
{
    int rank;
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Sendrecv_replace(&(int){0}, 1, MPI_INT, rank, 0, rank, 0, MPI_COMM_WORLD,
                         MPI_STATUS_IGNORE);
}

/* Without threads, open gives the lowest free descriptor. */
static void reopen_stdout(void)
{
    long wrong = 0;
    while (!is_stopped()) {
        close(STDOUT_FILENO);
        usleep(200);
        wrong += open("/dev/null", O_WRONLY) != STDOUT_FILENO;
    }
    fprintf(stderr, "%ld wrong\n", wrong);
}

static void switch_locales(void)
{
    MPI_Dims_create(36, 2, (int[2]){0});
    for (long turn = 0; !is_stopped(); turn++)
        if (!setlocale(LC_NUMERIC, turn % 2 ? "C" : ""))
            abort();
}

static void keep_sending(void)
{
    while (!is_stopped())
        for (int i = 0; i < 1000; i++)
            send_to_itself();
}

static void send_and_die(int count)
{
    while (count-- > 0)
        send_to_itself();
    raise(SIGKILL);
}

static void print_address_space(void)
{
    char line[256];
    FILE *status = fopen("/proc/self/status", "r");
    while (fgets(line, sizeof line, status))
        if (strncmp(line, "VmSize:", strlen("VmSize:")) == 0)
            printf("%ld\n", strtol(line + strlen("VmSize:"), NULL, 10));
    fclose(status);
}

static volatile sig_atomic_t signals;

static void count_signal(int number)
{
    (void)number;
    signals++;
}

static void finalize_and_look_for_children(void)
{
    sigaction(SIGCHLD, &(struct sigaction){.sa_handler = count_signal}, NULL);
    MPI_Finalize();
    int has_child = waitpid(-1, NULL, WNOHANG | __WALL) != -1 || errno != ECHILD;
    printf("%d signals, %d children\n", signals, has_child);
}

int main(int argc, char **argv)
{
    MPI_Init(NULL, NULL);
    if (strcmp(argv[1], "children") == 0) {
        finalize_and_look_for_children();
        return 0;
    }
    if (strcmp(argv[1], "stdout") == 0)
        reopen_stdout();
    if (strcmp(argv[1], "locales") == 0)
        switch_locales();
    if (strcmp(argv[1], "busy") == 0)
        keep_sending();
    if (strcmp(argv[1], "killed") == 0)
        send_and_die((int)strtol(argv[2], NULL, 10));
    if (strcmp(argv[1], "address-space") == 0) {
        usleep(1200000); /* for a sample */
        print_address_space();
    }
    for (int i = 2; strcmp(argv[1], "global") == 0 && i < argc; i++)
        printf("%d\n", dlsym(dlopen(NULL, RTLD_NOW), argv[i]) != NULL);
    return MPI_Finalize();
}
