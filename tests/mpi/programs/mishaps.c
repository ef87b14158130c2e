/* Does what its argument names. All is legal, and awkward for a tool. */
#include "include/pvarium.h"

#include <locale.h>
#include <mpi.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#define WORLD MPI_COMM_WORLD

static int rank, size;

static void start(void)
{
    MPI_Init(NULL, NULL);
    MPI_Comm_rank(WORLD, &rank);
    MPI_Comm_size(WORLD, &size);
}

static void pass_around(MPI_Comm comm)
{
    MPI_Sendrecv_replace(&(int){0}, 1, MPI_INT, (rank + 1) % size, 0, (rank + size - 1) % size, 0,
                         comm, MPI_STATUS_IGNORE);
}

static void await_stop(void)
{
    while (access("stop", F_OK) != 0)
        usleep(10000);
}

static void take_the_locale(void)
{
    static double share;
    static const struct pvarium_row rows[] = {
        PVARIUM_CVAR_DOUBLE(PVARIUM_SCOPE_LOCAL, "MISHAPS_SHARE", &share, 0, 1.5, NULL, "Share.")};
    static const struct pvarium_table table = PVARIUM_TABLE("mishaps", rows);
    setlocale(LC_ALL, "");
    pvarium_publish(&table, NULL, 0);
    start();
    MPI_Dims_create(36, 2, (int[2]){0});
    pass_around(WORLD);
    await_stop();
    MPI_Finalize();
    printf("%.1f\n", 1.5);
}

/* NOLINTBEGIN(cert-env33-c) */
static void have_children(void)
{
    start();
    pass_around(WORLD);
    int status = -1;
    pid_t child = fork();
    if (child == 0)
        exit(5);
    waitpid(child, &status, 0);
    char line[16] = "";
    FILE *pipe = popen("echo piped", "r");
    if (!fgets(line, sizeof line, pipe) || pclose(pipe) != 0)
        abort();
    int of_system = system("test -f \"$PVARIUM_LIVE_DIR\"/job-*/rank-0 && exit 6");
    printf("%d %d %s", WEXITSTATUS(status), WEXITSTATUS(of_system), line);
    pass_around(WORLD);
    MPI_Finalize();
}
/* NOLINTEND(cert-env33-c) */

static int clean_up(MPI_Comm comm, int keyval, void *value, void *extra)
{
    (void)comm, (void)keyval, (void)extra;
    MPI_Comm copy;
    int sum = 0;
    MPI_Comm_dup(WORLD, &copy);
    pass_around(copy);
    MPI_Allreduce(&rank, &sum, 1, MPI_INT, MPI_SUM, copy);
    MPI_Comm_free(&copy);
    MPI_Barrier(WORLD);
    printf("%s %d\n", (const char *)value, sum);
    return MPI_SUCCESS;
}

static void clean_up_in_finalize(MPI_Comm comm, char *name)
{
    int keyval;
    MPI_Comm_create_keyval(MPI_COMM_NULL_COPY_FN, clean_up, &keyval, NULL);
    MPI_Comm_set_attr(comm, keyval, name);
}

/* Most hosts delete the attributes of the world too, after the dump. */
static void set_destructors(void)
{
    start();
    clean_up_in_finalize(MPI_COMM_SELF, "self");
    clean_up_in_finalize(WORLD, "world");
    MPI_Finalize();
}

/* A message of pvarium's would answer one of these calls, or be left for the last. */
static void expect_no_stranger(const char *blocking_call)
{
    int sum, has_message, received;
    MPI_Comm copy;
    start();
    if (strcmp(blocking_call, "allreduce") == 0) {
        MPI_Allreduce(&(int){1}, &sum, 1, MPI_INT, MPI_SUM, WORLD);
        received = sum == size ? rank : -1;
    } else if (strcmp(blocking_call, "dup") == 0) {
        MPI_Comm_dup(WORLD, &copy);
        received = rank;
    } else {
        MPI_Sendrecv(&(int){(rank + 1) % size}, 1, MPI_INT, (rank + 1) % size, 5, &received, 1,
                     MPI_INT, MPI_ANY_SOURCE, MPI_ANY_TAG, WORLD, MPI_STATUS_IGNORE);
    }
    MPI_Barrier(WORLD);
    MPI_Iprobe(MPI_ANY_SOURCE, MPI_ANY_TAG, WORLD, &has_message, MPI_STATUS_IGNORE);
    fputs(received == rank && !has_message ? "undisturbed\n" : "disturbed\n", stdout);
    MPI_Finalize();
}

int main(int argc, char **argv)
{
    setvbuf(stdout, NULL, _IOLBF, 0);
    if (strcmp(argv[1], "locale") == 0)
        take_the_locale();
    else if (strcmp(argv[1], "children") == 0)
        have_children();
    else if (strcmp(argv[1], "destructors") == 0)
        set_destructors();
    else
        expect_no_stranger(argv[argc - 1]);
    return 0;
}
