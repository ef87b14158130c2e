#include "runtime/coordination.h"

#include "common/clock.h"
#include "common/log.h"
#include "modules/calls/activity.h"
#include "modules/calls/counters.h"
#include "modules/collectives/variables.h"
#include "modules/peers/peers.h"
#include "modules/transport/backoff.h"
#include "modules/transport/channels.h"
#include "modules/transport/map.h"
#include "modules/transport/observation.h"
#include "modules/transport/teardown.h"
#include "modules/transport/variables.h"
#include "mpi/mode.h"
#include "mpi/survivors.h"
#include "mpi/workarounds.h"
#include "runtime/modules.h"
#include "runtime/recorder/dump.h"
#include "runtime/recorder/live.h"
#include "runtime/roll_call.h"
#include "runtime/shortage.h"
#include "runtime/variables.h"

#include <limits.h>
#include <stdlib.h>

static struct {
    bool is_running, dumps;
    struct job job;
} coordination;

bool coordination_is_wanted(void)
{
    return job_wants_dump() || map_mode() != MAP_AUTO || map_display() != DISPLAY_NEVER ||
           coll_may_run_own();
}

bool coordination_is_running(void)
{
    return coordination.is_running;
}

/* A dump is made and a job is live only if all ranks ask for that and can. */
static void agree_on_duties(struct job *job)
{
    bool is_short = shortage_has_struck(), wants_live = job_wants_dump() && job_wants_live();
    int64_t least[] = {job_wants_dump() && !is_short, wants_live && !is_short,
                       job->team.place == 0 ? job_rank_limit() : INT_MAX};
    team_reduce(job->team, least, 3, TEAM_LEAST);
    coordination.dumps = least[0];
    job->is_live = least[1];
    job->rank_limit = (int)least[2];
    if (job_wants_dump() && !coordination.dumps) {
        log_once_per_job("no dump: %s", is_short ? "out of memory" : "another rank cannot record");
        job_count_failed_dump();
    } else if (wants_live && !job->is_live) {
        log_once_per_job("this job is not live: the ranks differ in PVARIUM_LIVE");
    }
}

static bool may_have_sent_to_any(void)
{
    return traffic_has_been_off() || counters_have_collective_calls();
}

static void start_modules(struct job *job)
{
    record_begin(job->team.place, job->size);
    activity_note_constants();
    map_set_known_sends((struct known_sends){peer_has_traffic, may_have_sent_to_any});
    for (const struct named_module *each = modules; each->name; each++)
        if (each->module->start)
            each->module->start(job);
}

void coordination_begin(bool is_spawned)
{
    struct job *job = &coordination.job;
    if (job_wants_dump() && !is_spawned)
        dump_set_older_aside();
    observation_resume();
    MPI_Comm comm;
    if (!roll_call(&comm))
        return;
    channels_overlook_thread(true);
    *job = (struct job){.team = team_of(comm), .is_spawned = is_spawned};
    job->size = job->team.size;
    agree_on_duties(job);
    start_modules(job);
    if (map_agreed_display() & DISPLAY_AT_INIT) {
        dump_display_map(job);
        map_forget_probes();
    }
    bool is_sampling = coordination.dumps && dump_start(job);
    if (job->is_live)
        live_begin(job, is_sampling);
    channels_overlook_thread(false);
    coordination.is_running = true;
}

static void report(struct job job)
{
    bool has_lost_ranks = pmpi_tolerates_faults() && pmpi_find_survivors(&job.team);
    job.rank_limit = (int)team_least(job.team, job.team.place == 0 ? job_rank_limit() : INT_MAX);
    if (map_agreed_display() & DISPLAY_AT_FINALIZE)
        dump_display_map(&job);
    if (coordination.dumps)
        dump_finish(&job);
    if (has_lost_ranks)
        pmpi_skip_last_barrier();
    free((int *)job.team.members);
}

void coordination_end(void)
{
    if (!coordination.is_running)
        return;
    record_head.ending = clock_nanoseconds();
    backoff_begin();
    live_conclude();
    observation_pause();
    report(coordination.job);
    teardown_prepare(coordination.job.team.comm);
    pmpi.Comm_free(&coordination.job.team.comm);
    backoff_end();
}
