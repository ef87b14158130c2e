#include "runtime/recorder/live.h"

#include "common/clock.h"
#include "common/log.h"
#include "common/thread.h"
#include "mpi/survivors.h"
#include "mpit/api/state.h"
#include "record/record.h"
#include "runtime/modules.h"
#include "runtime/recorder/commit.h"
#include "runtime/recorder/cvar_change.h"
#include "runtime/recorder/heartbeat.h"
#include "runtime/recorder/inbox.h"
#include "runtime/recorder/journal.h"
#include "runtime/recorder/own_variables.h"
#include "runtime/recorder/place.h"
#include "runtime/recorder/sampler.h"
#include "runtime/sync_point.h"

#include <pthread.h>
#include <stdlib.h>
#include <sys/param.h>
#include <unistd.h>

/* In milliseconds. */
enum {
    SAMPLE_PERIOD = 1000,
    POLL_PERIOD = 500,
    /* One change is often followed by another. */
    EAGER_POLL_PERIOD = 20,
    EAGERNESS = 2000,
    LONGEST_FAREWELL = 1000,
    LONGEST_WAIT_FOR_THREAD = 5000
};

enum {
    /* A sample takes a step for each rank. Past this they are taken less often, to cost the same.
     */
    RANKS_PER_MILLISECOND = 10,
    STACK_SIZE = 256 << 10
};

static struct {
    pid_t
        process; /* 0 unless it is live. A forked child has no thread, and must leave the files. */
    struct team team;
    int ranks;
    bool has_thread, has_commits;
    _Atomic enum {
        SAMPLING,
        EXITING,
        ONLY_HEARTBEAT,
        STOPPED
    } phase;
    struct bell bell, farewell;
    _Atomic bool has_lost_file, is_awaited;
    uint64_t next_refresh; /* at a sync point */

    pthread_mutex_t lock; /* for the place, the inbox, the heartbeat and the rest */
    bool has_new_directory;
    unsigned published_version;
    uint64_t next_sample, eager_until;
} live = {.lock = PTHREAD_MUTEX_INITIALIZER};

static void call_library(struct work *work)
{
    own_variables_call_libraries(work->worker);
}

/* One that is still busy keeps its last answers. */
static void call_libraries(void)
{
    static struct work works[MOST_WORKERS];
    for (int i = 0; worker_at(i); i++) {
        if (!work_await(&works[i], 0))
            continue;
        works[i].run = call_library;
        work_start(&works[i], worker_at(i));
        work_await(&works[i], WORK_PATIENCE_MILLISECONDS);
    }
}

/* Returns whether a sample is due. */
static bool look_around(uint64_t now)
{
    if (!live.has_lost_file) {
        inbox_collect(place_path(), live.has_new_directory, live.has_commits);
        live.has_new_directory = false;
    }
    inbox_make_local_changes();
    unsigned version = journal_version();
    bool has_news = version != live.published_version, is_due = now >= live.next_sample;
    live.published_version = version;
    if (has_news)
        live.eager_until = now + EAGERNESS;
    if (is_due) {
        live.next_sample = now + (uint64_t)MAX(SAMPLE_PERIOD, live.ranks / RANKS_PER_MILLISECOND) -
                           EAGER_POLL_PERIOD;
        call_libraries();
    }
    return has_news || is_due;
}

/* Returns how long to sleep. */
static unsigned take_turn(void)
{
    uint64_t now = clock_milliseconds();
    bool is_exiting = live.phase == EXITING, is_awaited = atomic_exchange(&live.is_awaited, false);
    bool samples = is_exiting || (live.phase == SAMPLING && look_around(now));
    heartbeat_renew();
    live.has_lost_file = !place_publish(samples);
    if (is_exiting)
        live.phase = ONLY_HEARTBEAT;
    if (is_exiting || is_awaited)
        bell_ring(&live.farewell);
    return now < live.eager_until ? EAGER_POLL_PERIOD : POLL_PERIOD;
}

static void *run_thread(void *unused)
{
    thread_claim();
    pthread_setname_np(pthread_self(), "pvarium");
    for (unsigned period = POLL_PERIOD; live.phase != STOPPED;) {
        bell_wait(&live.bell, period);
        pthread_mutex_lock(&live.lock);
        if (live.phase != STOPPED)
            period = take_turn();
        pthread_mutex_unlock(&live.lock);
    }
    return unused;
}

/* A tool's callback or a file server may be holding the thread up. */
static bool lock_within(unsigned milliseconds)
{
    uint64_t deadline = clock_milliseconds() + milliseconds;
    for (; pthread_mutex_trylock(&live.lock) != 0; usleep(100))
        if (clock_milliseconds() >= deadline)
            return false;
    return true;
}

/* What the thread may not do itself is done here, on the application's. */
static bool attend_sync_point(bool is_commit_wanted)
{
    if (clock_milliseconds() >= live.next_refresh) {
        live.next_refresh = clock_milliseconds() + SAMPLE_PERIOD;
        sampler_refresh_mpi();
        for (const struct named_module *each = modules; each->name; each++)
            if (each->module->refresh)
                each->module->refresh();
        if (live.has_lost_file && lock_within(0)) {
            live.has_new_directory = place_take_again();
            live.has_lost_file = false;
            pthread_mutex_unlock(&live.lock);
        }
    }
    unsigned version = journal_version();
    bool has_settled_any = is_commit_wanted && commit_changes(live.team);
    if (journal_version() != version)
        bell_ring(&live.bell);
    return has_settled_any;
}

/* It runs before the destructors of MPI and of libraries, whose variables are being read. It does
 * not wait long, since it may be in a signal handler that has interrupted the holder of a lock. A
 * later exit handler may still communicate and finalize. */
static void take_last_sample(void)
{
    if (live.process != getpid() || live.phase != SAMPLING)
        return;
    live.phase = EXITING;
    bell_ring(&live.bell);
    bell_wait(&live.farewell, LONGEST_FAREWELL);
}

void live_save(void)
{
    if (live.phase == SAMPLING) {
        take_last_sample();
    } else if (live.process == getpid() && live.phase == ONLY_HEARTBEAT) {
        live.is_awaited = true;
        bell_ring(&live.bell);
        bell_wait(&live.farewell, LONGEST_FAREWELL);
    }
}

static bool start_thread(void)
{
    if (!live.has_thread && (live.has_thread = thread_start_unseen(run_thread, NULL, STACK_SIZE))) {
        pthread_atfork(mpit_lock, mpit_unlock, mpit_unlock);
        atexit(take_last_sample);
    }
    return live.has_thread;
}

void live_begin(const struct job *job, bool is_sampling)
{
    int level = MPI_THREAD_SINGLE;
    if (job->has_world)
        pmpi.Query_thread(&level);
    cvar_change_note_thread_level(level);
    pthread_mutex_lock(&live.lock);
    live.team = job->team;
    live.ranks = job->size;
    live.has_commits = !job->is_apart && !pmpi_tolerates_faults();
    live.phase = SAMPLING;
    if (team_all_agree(job->team, is_sampling && start_thread())) {
        live.process = getpid();
        record_head.process = process_identity();
        heartbeat_renew();
        place_take(job);
        live.next_refresh = clock_milliseconds() + SAMPLE_PERIOD;
    } else {
        log_once_per_job("this job is not live: a rank is out of memory or cannot start a thread");
        live.phase = STOPPED;
    }
    pthread_mutex_unlock(&live.lock);
    if (live.process && live.has_commits)
        sync_point_start(job->team, attend_sync_point);
}

void live_abandon(void)
{
    if (live.process != getpid())
        return;
    pthread_mutex_lock(&live.lock);
    live.phase = ONLY_HEARTBEAT;
    live.process = 0;
    place_leave();
    pthread_mutex_unlock(&live.lock);
}

void live_conclude(void)
{
    if (live.process != getpid())
        return;
    sync_point_stop();
    bool is_locked = lock_within(LONGEST_WAIT_FOR_THREAD);
    live.phase = ONLY_HEARTBEAT;
    if (!is_locked)
        return;
    inbox_make_local_changes();
    heartbeat_renew();
    place_publish(true);
    pthread_mutex_unlock(&live.lock);
}

void live_end(bool removes_file)
{
    if (live.process != getpid())
        return;
    bool is_locked = lock_within(LONGEST_WAIT_FOR_THREAD);
    live.phase = STOPPED;
    live.process = 0;
    bell_ring(&live.bell);
    if (removes_file)
        place_leave();
    if (is_locked)
        pthread_mutex_unlock(&live.lock);
}
