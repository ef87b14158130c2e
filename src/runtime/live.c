#include "runtime/live.h"

#include "modules/calls/activity.h"
#include "modules/calls/counters.h"
#include "modules/transport/channels.h"
#include "mpi/mode.h"
#include "mpi/survivors.h"
#include "mpi/together.h"
#include "mpi/world.h"
#include "mpit/api/state.h"
#include "runtime/dump.h"
#include "runtime/live_interface.h"
#include "runtime/sync_point.h"

#include <pthread.h>
#include <stdlib.h>
#include <unistd.h>

_Static_assert((int)LIVE_MOST_NUMBERS <= MOST_AGREED, "find_least cannot keep its promise");

static struct {
    const struct live_interface *recorder;
    struct live *live; /* NULL unless it runs */
    MPI_Comm comm;
    pid_t process;
    bool is_concluded;
} job;

static void adopt_thread(bool may_call_libraries)
{
    mpit_act_as(MPIT_RECORDER);
    mpit_allow_callbacks(may_call_libraries ? MPIT_ALL_CALLBACKS : MPIT_OWN_CALLBACKS);
}

static void find_least(int64_t *numbers, int count)
{
    channels_overlook_thread(true);
    pmpi_find_least(job.comm, numbers, count);
    channels_overlook_thread(false);
}

static unsigned find_hazards(void)
{
    return (sync_point_has_several_threads() ? HAZARD_THREADS : 0U) |
           (counters_have_nonblocking_collectives() ? HAZARD_NONBLOCKING : 0U) |
           (traffic_has_been_off() ? HAZARD_UNCOUNTED : 0U) |
           (traffic_is_serial() ? 0U : HAZARD_CONCURRENT) |
           (world_has_met_outsiders() ? HAZARD_OUTSIDERS : 0U);
}

static struct provider_services services = {.adopt_thread = adopt_thread,
                                            .lock_recording = dump_lock,
                                            .unlock_recording = dump_unlock,
                                            .ask_for_meeting = sync_point_ask_for_commit,
                                            .find_least = find_least,
                                            .hazards = find_hazards};

static void release_thread(void)
{
    mpit_act_as(MPIT_APPLICATION);
    mpit_allow_callbacks(MPIT_ALL_CALLBACKS);
}

/* Not in a forked child, which has none of the recorder's threads and must leave its files. */
static void run_step(void (*step)(struct live *))
{
    if (job.process != getpid())
        return;
    adopt_thread(false);
    step(job.live);
    release_thread();
}

static bool meet(void)
{
    adopt_thread(false);
    bool has_settled_any = job.recorder->meet(job.live);
    release_thread();
    return has_settled_any;
}

/* It runs before the destructors of MPI and of libraries, whose variables are being read. A
 * later exit handler may still communicate and finalize. */
static void abandon(void)
{
    if (job.live)
        run_step(job.recorder->abandon);
}

void live_begin(MPI_Comm comm)
{
    job.recorder = dump_find_symbol(LIVE_SYMBOL);
    job.comm = comm;
    services.can_meet = !pmpi_tolerates_faults();
    job.process = getpid();
    adopt_thread(false);
    job.live = job.recorder->start(dump_recording(), &services);
    release_thread();
    if (!job.live)
        return;
    pthread_atfork(mpit_lock, mpit_unlock, mpit_unlock);
    atexit(abandon);
    if (services.can_meet)
        sync_point_start((struct sync_point_hooks){.find_least = find_least, .meet = meet});
}

void live_conclude(void)
{
    if (!job.live)
        return;
    sync_point_stop();
    activity_set_finalizing(true);
    run_step(job.recorder->conclude);
    activity_set_finalizing(false);
    job.is_concluded = true;
}

void live_end(void)
{
    if (!job.live || !job.is_concluded)
        return;
    run_step(job.recorder->end);
    job.live = NULL;
}
