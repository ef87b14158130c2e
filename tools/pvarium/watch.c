#include "pvarium/watch.h"

#include "common/array.h"
#include "common/memory.h"
#include "record/ending.h"
#include "record/run_dir.h"
#include "record/run_files.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/syscall.h>
#include <unistd.h>

/* Before Linux 5.3, the end of a process wakes nobody. */
enum {
    POLL_MILLISECONDS = 1000
};

struct followed {
    int rank, pid;
    int process; /* a pidfd, or -1 */
    enum {
        RUNNING,
        WAITING,
        ENDED,
        RELEASED
    } state;
};

struct watcher {
    struct rescue *rescue;
    struct followed *ranks;
    int count;
    bool has_news, is_urgent;
};

static struct followed *find(struct watcher *watcher, struct watcher_message message)
{
    ARRAY_FOR_EACH(rank, watcher->ranks, watcher->count)
        if (rank->rank == message.rank)
            return rank;
    watcher->ranks =
        memory_require(array_grow(watcher->ranks, watcher->count, sizeof *watcher->ranks));
    watcher->ranks[watcher->count] = (struct followed){
        message.rank, message.pid, (int)syscall(SYS_pidfd_open, message.pid, 0), RUNNING};
    return &watcher->ranks[watcher->count++];
}

static void take_requests(struct watcher *watcher)
{
    struct watcher_message message;
    while (poll(&(struct pollfd){STDIN_FILENO, POLLIN, 0}, 1, 0) > 0 &&
           read(STDIN_FILENO, &message, sizeof message) == sizeof message) {
        struct followed *rank = find(watcher, message);
        if (message.request == WATCHER_STOP)
            exit(EXIT_SUCCESS);
        rank->state = message.request == WATCHER_FOLLOW    ? RUNNING
                      : message.request != WATCHER_RELEASE ? WAITING
                      : rank->state == RUNNING             ? RELEASED
                                                           : rank->state;
        watcher->has_news |= rank->state == WAITING;
        watcher->is_urgent |= message.request == WATCHER_SAVE;
    }
}

static bool has_gone(const struct followed *rank)
{
    if (rank->process < 0)
        return kill(rank->pid, 0) != 0 && errno == ESRCH;
    return poll(&(struct pollfd){rank->process, POLLIN, 0}, 1, 0) > 0;
}

/* A rank's last request is in the pipe before it has gone. Returns how many are still running. */
static int follow_ranks(struct watcher *watcher)
{
    take_requests(watcher);
    int running = 0;
    for (int i = 0; i < watcher->count; i++) {
        if (watcher->ranks[i].state == RUNNING && has_gone(&watcher->ranks[i]) &&
            (take_requests(watcher), watcher->ranks[i].state == RUNNING)) {
            watcher->ranks[i].state = ENDED;
            rescue_note_death(watcher->rescue, watcher->ranks[i].rank);
            watcher->has_news = watcher->is_urgent = true;
        }
        running += watcher->ranks[i].state == RUNNING;
    }
    return running;
}

static void answer(struct watcher *watcher)
{
    int directory = run_dir_open_job(watcher->rescue->root, watcher->rescue->id, &(struct text){0});
    ARRAY_FOR_EACH(rank, watcher->ranks, watcher->count) {
        char name[RUN_DIR_NAME_SIZE];
        run_dir_name_file(WATCHER_ANSWER_PREFIX, rank->rank, name);
        if (rank->state == WAITING && symlinkat("saved", directory, name) == 0)
            rank->state = ENDED;
    }
    if (directory >= 0)
        close(directory);
}

static void await_news(const struct watcher *watcher)
{
    struct pollfd *events = memory_array((size_t)watcher->count + 1, sizeof *events);
    events[watcher->count] = (struct pollfd){STDIN_FILENO, POLLIN, 0};
    for (int i = 0; i < watcher->count; i++)
        events[i] = (struct pollfd){
            watcher->ranks[i].state == RUNNING ? watcher->ranks[i].process : -1, POLLIN, 0};
    poll(events, (nfds_t)watcher->count + 1, POLL_MILLISECONDS);
    free(events);
}

void watch(struct rescue *rescue)
{
    struct watcher watcher = {.rescue = rescue};
    for (;;) {
        int running = follow_ranks(&watcher);
        /* Nothing says that this process will outlive the next rank's end. */
        if (watcher.has_news && (watcher.is_urgent || running == 0)) {
            watcher.has_news = watcher.is_urgent = false;
            rescue_write(rescue, running == 0);
        }
        answer(&watcher);
        /* A slow rank may have joined in the meantime. */
        if (running == 0 && follow_ranks(&watcher) == 0 && !watcher.has_news)
            break;
        if (running > 0)
            await_news(&watcher);
    }
    free(watcher.ranks);
    rescue_finish(rescue);
}
