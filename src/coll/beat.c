#include "coll/beat.h"

#include "comm/comm.h"
#include "traffic/guard.h"
#include "traffic/mode.h"
#include "util/clock.h"
#include "util/compiler.h"

#include <stdatomic.h>
#include <sys/param.h>

enum {
    WANTED_NANOSECONDS = 500000000,
    /* With a longer stride, a job that slows down after a burst would be out of reach longer. */
    LONGEST_STRIDE = 512,
    /* A check runs cold and takes microseconds, which the quickest loops would feel. */
    QUICK_NANOSECONDS = 2000000,
    LONGEST_QUICK_STRIDE = 4096
};

struct beat_position beat_position;
bool beat_is_on;
SIGNAL_SAFE_THREAD_LOCAL bool beat_knows_thread;

static struct {
    int ranks;
    atomic_bool wants_meeting;
    struct beat_hooks hooks;
    pthread_mutex_t lock; /* held in a check, and for the rest */
    uint64_t stride, last_check_nanoseconds;
    int threads;
} beat = {.lock = PTHREAD_MUTEX_INITIALIZER};

void beat_start(struct beat_hooks hooks)
{
    host.Comm_size(MPI_COMM_WORLD, &beat.ranks);
    beat.hooks = hooks;
    beat_position.next_check = beat.stride = 1;
    beat.last_check_nanoseconds = clock_nanoseconds();
    traffic_watch();
    pvarium_store(&beat_is_on, true);
}

void beat_stop(void)
{
    pvarium_store(&beat_is_on, false);
}

void beat_ask_for_meeting(bool is_wanted)
{
    beat.wants_meeting = is_wanted;
}

/* It at most doubles, so that two quick calls do not put the next check far off. */
static int64_t propose_stride(void)
{
    uint64_t now = clock_nanoseconds(), elapsed = MAX(now - beat.last_check_nanoseconds, 1);
    beat.last_check_nanoseconds = now;
    uint64_t usual = MIN(beat.stride * WANTED_NANOSECONDS / elapsed, LONGEST_STRIDE);
    uint64_t quick = MIN(beat.stride * QUICK_NANOSECONDS / elapsed, LONGEST_QUICK_STRIDE);
    return (int64_t)MAX(1, MIN(MAX(usual, quick), 2 * beat.stride));
}

static void check(void)
{
    int64_t least[] = {propose_stride(), !beat.wants_meeting};
    beat.hooks.find_least(least, 2);
    bool has_changed = least[1] == 0 && beat.hooks.meet();
    /* One change is often followed by another. */
    beat.stride = has_changed ? 1 : (uint64_t)least[0];
    pvarium_store(&beat_position.next_check, beat_position.next_check + beat.stride);
}

/* Threads may finish collectives in another order on each rank. But whatever one rank has finished,
 * all have entered, so every rank comes to each check that any is waiting in. */
void beat_catch_up(void)
{
    enum guard outer = guard;
    guard = GUARD_SEALED;
    pthread_mutex_lock(&beat.lock);
    while (beat_is_due())
        check();
    pthread_mutex_unlock(&beat.lock);
    guard = outer;
}

/* Few communicators are as large as the world, so the others need no map while counting is off. */
bool beat_holds_all_ranks(MPI_Comm comm)
{
    int size, is_inter;
    host.Comm_size(comm, &size);
    if (size != beat.ranks)
        return false;
    host.Comm_test_inter(comm, &is_inter);
    const struct comm_state *state = is_inter ? NULL : comm_state_of(comm);
    return !is_inter && (!state || (state->peers.outsiders == 0 && !state->peers.are_threads));
}

void beat_note_thread(void)
{
    pthread_mutex_lock(&beat.lock);
    beat.threads++;
    pthread_mutex_unlock(&beat.lock);
    beat_knows_thread = true;
}

bool beat_has_several_threads(void)
{
    return beat.threads > 1;
}
