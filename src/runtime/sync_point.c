#include "runtime/sync_point.h"

#include "common/clock.h"
#include "common/compiler.h"
#include "modules/transport/channels.h"
#include "mpi/comm.h"
#include "mpi/guard.h"
#include "mpi/mode.h"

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

struct sync_point_position sync_point_position;
bool sync_point_is_on;
SIGNAL_SAFE_THREAD_LOCAL bool sync_point_knows_thread;

static struct {
    atomic_bool wants_commit;
    struct team team;
    bool (*attend)(bool is_commit_wanted);
    pthread_mutex_t lock; /* held in a check, and for the rest */
    uint64_t stride, last_check_nanoseconds;
    int threads;
} points = {.lock = PTHREAD_MUTEX_INITIALIZER};

void sync_point_start(struct team team, bool (*attend)(bool is_commit_wanted))
{
    points.team = team;
    points.attend = attend;
    sync_point_position.next_check = points.stride = 1;
    points.last_check_nanoseconds = clock_nanoseconds();
    traffic_watch();
    pvarium_store(&sync_point_is_on, true);
}

void sync_point_stop(void)
{
    pvarium_store(&sync_point_is_on, false);
}

void sync_point_ask_for_commit(bool is_wanted)
{
    points.wants_commit = is_wanted;
}

/* It at most doubles, so that two quick calls do not put the next check far off. */
static int64_t propose_stride(void)
{
    uint64_t now = clock_nanoseconds(), elapsed = MAX(now - points.last_check_nanoseconds, 1);
    points.last_check_nanoseconds = now;
    uint64_t usual = MIN(points.stride * WANTED_NANOSECONDS / elapsed, LONGEST_STRIDE);
    uint64_t quick = MIN(points.stride * QUICK_NANOSECONDS / elapsed, LONGEST_QUICK_STRIDE);
    return (int64_t)MAX(1, MIN(MAX(usual, quick), 2 * points.stride));
}

static void check(void)
{
    int64_t least[] = {propose_stride(), !points.wants_commit};
    team_reduce(points.team, least, 2, TEAM_LEAST);
    bool has_changed = points.attend(least[1] == 0);
    /* One change is often followed by another. */
    points.stride = has_changed ? 1 : (uint64_t)least[0];
    pvarium_store(&sync_point_position.next_check, sync_point_position.next_check + points.stride);
}

/* Threads may finish collectives in another order on each rank. But whatever one rank has finished,
 * all have entered, so every rank comes to each check that any is waiting in. */
void sync_point_catch_up(void)
{
    enum guard outer = guard;
    guard = GUARD_SEALED;
    pthread_mutex_lock(&points.lock);
    channels_overlook_thread(true);
    while (sync_point_is_due())
        check();
    channels_overlook_thread(false);
    pthread_mutex_unlock(&points.lock);
    guard = outer;
}

/* Few communicators are as large as the world, so the others need no map while counting is off. */
bool sync_point_holds_all_ranks(MPI_Comm comm)
{
    int size, is_inter;
    pmpi.Comm_size(comm, &size);
    if (size != points.team.size)
        return false;
    pmpi.Comm_test_inter(comm, &is_inter);
    const struct comm_state *state = is_inter ? NULL : comm_state_of(comm);
    return !is_inter && (!state || (state->peers.outsiders == 0 && !state->peers.are_threads));
}

void sync_point_note_thread(void)
{
    pthread_mutex_lock(&points.lock);
    points.threads++;
    pthread_mutex_unlock(&points.lock);
    sync_point_knows_thread = true;
}

bool sync_point_has_several_threads(void)
{
    return points.threads > 1;
}
