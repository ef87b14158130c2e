#include "common/spawn.h"

#include "common/io.h"
#include "common/streams.h"

#include <errno.h>
#include <fcntl.h>
#include <sched.h>
#include <signal.h>
#include <spawn.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    STACK_SIZE = 64 << 10,
    CANNOT_START = 127,
    KILLED = 128
};

/* Sanitizers take clone for a fork, and would wreck the memory that the child shares. */
/* NOLINTNEXTLINE(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): glibc's other name */
int __clone(int (*run)(void *), void *stack, int flags, void *argument, ...);

struct launch {
    char *const *argv;
    char **environment;
    struct bytes input;
    int error;
};

static int start(const struct launch *launch, pid_t *helper, int *input)
{
    int ends[2];
    streams_close_replaced();
    if (pipe2(ends, O_CLOEXEC) != 0 || (*input = fcntl(ends[1], F_DUPFD_CLOEXEC, 1)) < 0 ||
        close(ends[1]) != 0 || dup2(ends[0], STDIN_FILENO) < 0 ||
        fcntl(STDIN_FILENO, F_SETFD, 0) != 0)
        return errno;
    posix_spawnattr_t attributes;
    sigset_t none;
    sigemptyset(&none);
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setsigmask(&attributes, &none);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGMASK);
    int error =
        posix_spawn(helper, launch->argv[0], NULL, &attributes, launch->argv, launch->environment);
    /* So that writing fails if the helper dies. */
    close(ends[0]);
    close(STDIN_FILENO);
    return error;
}

/* A process becomes an ordinary child by its exec, so this one stands in between. It has
 * descriptors and signal handlers of its own. */
static int supervise(void *argument)
{
    struct launch *launch = argument;
    signal(SIGCHLD, SIG_DFL);
    pid_t helper = 0;
    int input = -1, status;
    launch->error = start(launch, &helper, &input);
    if (launch->error)
        return CANNOT_START;
    io_write_all(input, launch->input.data, launch->input.size);
    close(input);
    return waitpid(helper, &status, 0) == helper && WIFEXITED(status) ? WEXITSTATUS(status)
                                                                      : KILLED;
}

static void copy_environment(struct buffer *copy)
{
    for (char **entry = environ; entry && *entry; entry++)
        if (!text_begins_with(*entry, "LD_PRELOAD="))
            buffer_append(copy, entry, sizeof *entry);
    buffer_append(copy, &(char *){NULL}, sizeof(char *));
}

static int run_and_wait(struct launch *launch, char *stack_top)
{
    sigset_t all, saved;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &saved);
    /* With no signal among the flags, only a wait with __WCLONE finds it. */
    int status = 0, child = __clone(supervise, stack_top, CLONE_VM | CLONE_VFORK, launch);
    if (child < 0 || waitpid(child, &status, (int)__WCLONE) != child)
        launch->error = errno;
    pthread_sigmask(SIG_SETMASK, &saved, NULL);
    return WIFEXITED(status) ? WEXITSTATUS(status) : KILLED;
}

int spawn_unseen(char *const *argv, struct bytes input, struct text *error)
{
    struct buffer environment = {0}, stack = {0};
    copy_environment(&environment);
    char *bottom = buffer_extend(&stack, STACK_SIZE);
    struct launch launch = {argv, (char **)environment.data, input, ENOMEM};
    int status = CANNOT_START;
    if (bottom && !environment.has_failed) {
        launch.error = 0;
        status = run_and_wait(&launch, bottom + STACK_SIZE);
    }
    buffer_clear(&environment);
    buffer_clear(&stack);
    if (!launch.error && status < CANNOT_START)
        return status;
    text_append(error, "%s",
                launch.error       ? strerror(launch.error)
                : status == KILLED ? "it was killed"
                                   : "it did not start");
    return -1;
}
