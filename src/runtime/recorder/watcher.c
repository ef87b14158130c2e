#include "runtime/recorder/watcher.h"

#include "common/clock.h"
#include "common/io.h"
#include "common/log.h"
#include "common/spawn.h"
#include "mpi/pmpi.h"
#include "record/record.h"
#include "record/run_files.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <poll.h>
#include <stdio.h>
#include <sys/prctl.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    LONGEST_WAIT_MILLISECONDS = 20000,
    POLL_MILLISECONDS = 2
};

static struct {
    _Atomic pid_t process;
    char pipe[PATH_MAX], answer[PATH_MAX];
} watcher;

static int open_pipe(void)
{
    return open(watcher.pipe, O_WRONLY | O_NONBLOCK | O_NOFOLLOW | O_CLOEXEC);
}

static bool send_request(int pipe, int request)
{
    struct watcher_message message = {request, record_head.rank, getpid()};
    return pipe >= 0 && io_write_all(pipe, (const char *)&message, sizeof message) == 0;
}

/* An orphan would become this process's child after all. */
static bool would_adopt(void)
{
    int is_reaper = 0;
    prctl(PR_GET_CHILD_SUBREAPER, &is_reaper);
    return is_reaper || getpid() == 1;
}

/* The pipe has a reader from the moment that it has its name. Returns a descriptor of it, or -1. */
static int start(const char *directory, char **(*describe)(void))
{
    char name[RUN_DIR_NAME_SIZE], draft[PATH_MAX], writer[PATH_MAX], reason[128];
    run_dir_name_draft(name);
    text_append(&TEXT_IN(draft), "%s/%s", directory, name);
    int pipe = mkfifo(draft, S_IRUSR | S_IWUSR) == 0 ? open(draft, O_RDWR | O_CLOEXEC) : -1,
        others = -1;
    if (pipe >= 0 && link(draft, watcher.pipe) != 0 && (others = open_pipe()) < 0)
        rename(draft, watcher.pipe);
    unlink(draft);
    if (others >= 0)
        close(pipe);
    if (pipe < 0 || others >= 0)
        return others;
    char **arguments = describe();
    pmpi.loader->locate("pvarium-writer", arguments[0] = writer);
    send_request(pipe, WATCHER_FOLLOW);
    if (spawn_detached(arguments, pipe, &TEXT_IN(reason)))
        return pipe;
    close(pipe);
    return -1;
}

void watcher_join(const char *directory, char **(*describe)(void))
{
    text_append(&TEXT_IN(watcher.pipe), "%s/" WATCHER_PREFIX "%llu", directory,
                (unsigned long long)record_head.process.space);
    text_append(&TEXT_IN(watcher.answer), "%s/" WATCHER_ANSWER_PREFIX "%d", directory,
                record_head.rank);
    int pipe = open_pipe();
    if (pipe < 0 && !would_adopt())
        pipe = start(directory, describe);
    watcher.process = send_request(pipe, WATCHER_FOLLOW) ? getpid() : 0;
    if (pipe >= 0)
        close(pipe);
}

void watcher_tell(int request)
{
    if (!watcher_is_joined())
        return;
    int saved_errno = errno, pipe = open_pipe();
    bool waits =
        send_request(pipe, request) && (request == WATCHER_SAVE || request == WATCHER_FINISH);
    /* The pipe has an error once the watcher has gone. */
    for (uint64_t deadline = clock_milliseconds() + LONGEST_WAIT_MILLISECONDS; waits;)
        waits = poll(&(struct pollfd){pipe, 0, 0}, 1, POLL_MILLISECONDS) <= 0 &&
                unlink(watcher.answer) != 0 && clock_milliseconds() < deadline;
    if (pipe >= 0)
        close(pipe);
    errno = saved_errno;
}

bool watcher_is_joined(void)
{
    return watcher.process == getpid();
}
