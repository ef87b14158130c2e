#include "common/spawn.h"

#include "common/io.h"
#include "common/streams.h"

#include <errno.h>
#include <fcntl.h>
#include <sched.h>
#include <signal.h>
#include <spawn.h>
#include <string.h>
#include <sys/param.h>
#include <sys/syscall.h>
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
    int detached_input; /* or -1 to wait for it */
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

void spawn_close_from(int first)
{
    if (syscall(SYS_close_range, first, ~0U, 0) != 0) /* before Linux 5.9 */
        for (int fd = (int)MIN(sysconf(_SC_OPEN_MAX), 1 << 16); fd-- > first;)
            close(fd);
}

static int start_detached(const struct launch *launch)
{
    streams_close_replaced();
    if (dup2(launch->detached_input, STDIN_FILENO) < 0 || fcntl(STDIN_FILENO, F_SETFD, 0) != 0)
        return errno;
    /* A launcher takes the closing of its socket for the end of the rank. */
    spawn_close_from(STDERR_FILENO + 1);
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSID);
    return posix_spawn(&(pid_t){0}, launch->argv[0], NULL, &attributes, launch->argv,
                       launch->environment);
}

/* A process becomes an ordinary child by its exec, so this one stands in between. It has
 * descriptors and signal handlers of its own. */
static int supervise(void *argument)
{
    struct launch *launch = argument;
    signal(SIGCHLD, SIG_DFL);
    pid_t helper = 0;
    int input = -1, status;
    launch->error =
        launch->detached_input >= 0 ? start_detached(launch) : start(launch, &helper, &input);
    if (launch->error || launch->detached_input >= 0)
        return launch->error ? CANNOT_START : 0;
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

static int spawn(char *const *argv, struct bytes input, int detached_input, struct text *error)
{
    struct buffer environment = {0}, stack = {0};
    copy_environment(&environment);
    char *bottom = buffer_extend(&stack, STACK_SIZE);
    struct launch launch = {argv, (char **)environment.data, input, detached_input, ENOMEM};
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

int spawn_unseen(char *const *argv, struct bytes input, struct text *error)
{
    return spawn(argv, input, -1, error);
}

bool spawn_detached(char *const *argv, int input, struct text *error)
{
    return spawn(argv, (struct bytes){0}, input, error) == 0;
}
