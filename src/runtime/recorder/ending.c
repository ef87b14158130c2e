#include "runtime/recorder/ending.h"

#include "common/clock.h"
#include "common/log.h"
#include "common/scheduler.h"
#include "record/record.h"
#include "runtime/recorder/dump.h"
#include "runtime/recorder/live.h"
#include "runtime/recorder/place.h"
#include "runtime/recorder/signals.h"
#include "runtime/recorder/watcher.h"

#include <stdatomic.h>
#include <stdlib.h>
#include <unistd.h>

static struct {
    _Atomic pid_t process; /* 0 unless a dump is still owed */
    struct job job;
    atomic_bool is_claimed, is_saved;
} ending;

static bool is_on_one_host(const struct job *job)
{
    if (job->hosts)
        return job->hosts->nodes == 1;
    return scheduler_is_on_one_host(job->size);
}

static char **describe_watcher(void)
{
    static char *arguments[9] = {NULL, "watch"};
    dump_make_directories();
    arguments[2] = (char *)place_root();
    arguments[3] = (char *)place_id();
    arguments[4] = is_on_one_host(&ending.job) ? "one-host" : "several-hosts";
    dump_describe_delivery(arguments + 5);
    return arguments;
}

static void note_signal(int number)
{
    ending_note(ENDED_SIGNAL, number);
}

void ending_prepare(const struct job *job)
{
    ending.job = *job;
    ending.process = getpid();
    if (place_has_file() && dump_has_path())
        watcher_join(place_path(), describe_watcher);
    if (watcher_is_joined())
        signals_catch(note_signal);
    else if (job->is_apart)
        log_once_per_job("no dump: the ranks cannot merge it together, and have no live files");
}

void ending_note(enum ended how, int code)
{
    if (ending.process != getpid() || !watcher_is_joined())
        return;
    /* A second thread must not end the process meanwhile. */
    if (atomic_exchange(&ending.is_claimed, true)) {
        for (int turns = 0; !ending.is_saved && turns < 200; turns++)
            nanosleep(&(struct timespec){.tv_nsec = 10000000}, NULL);
        return;
    }
    record_head.ended =
        (struct ending){ENDED_NOT_YET, code, record_head.rank, clock_wall_seconds()};
    __atomic_store_n(&record_head.ended.how, (int)how, __ATOMIC_RELEASE);
    live_save();
    watcher_tell(how == ENDED_FINALIZE ? WATCHER_FINISH : WATCHER_SAVE);
    ending.is_saved = true;
}

void ending_note_abort(void)
{
    ending_note(ENDED_ABORT, 0);
}

void ending_release(bool has_dump)
{
    if (atomic_exchange(&ending.process, 0) == getpid())
        watcher_tell(has_dump ? WATCHER_STOP : WATCHER_RELEASE);
}

/* A program that uses only sessions may open another at any time, so it ends only here. */
static void note_exit(int status, void *unused)
{
    (void)unused;
    if (ending.process != getpid())
        return;
    if (watcher_is_joined())
        ending_note(ending.job.is_apart && record_head.ending > 0 ? ENDED_FINALIZE : ENDED_EXIT,
                    status & 0xff);
    else if (!ending.job.is_apart && record_head.ending == 0)
        log_once_per_job(
            "no dump: the program ended without MPI_Finalize, and the job was not live");
}

/* What is registered now runs after all destructors, of which one may yet call MPI_Finalize. */
__attribute__((destructor)) static void wait_for_other_destructors(void)
{
    if (ending.process == getpid())
        on_exit(note_exit, NULL);
}
