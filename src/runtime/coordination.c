#include "runtime/coordination.h"

#include "common/array.h"
#include "common/clock.h"
#include "common/log.h"
#include "common/random.h"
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
#include "mpi/presence.h"
#include "mpi/private_comm.h"
#include "mpi/survivors.h"
#include "mpi/workarounds.h"
#include "mpi/world.h"
#include "runtime/modules.h"
#include "runtime/recorder/dump.h"
#include "runtime/recorder/ending.h"
#include "runtime/recorder/live.h"
#include "runtime/recorder/sampler.h"
#include "runtime/shortage.h"
#include "runtime/variables.h"

#include <limits.h>
#include <stdatomic.h>
#include <stdlib.h>

static struct {
    bool is_running;
    atomic_bool has_begun;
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

void coordination_prepare(void)
{
    if (coordination_is_wanted())
        presence_announce(ending_note_abort);
}

/* A dump is made and a job is live only if all ranks ask for that and can. */
static void agree_on_duties(struct job *job)
{
    bool is_short = shortage_has_struck(), wants_live = job_wants_dump() && job_wants_live();
    int64_t least[] = {job_wants_dump() && !is_short, wants_live && !is_short,
                       job->team.place == 0 ? job_rank_limit() : INT_MAX,
                       job->is_apart ? presence_token(job->size) : (int64_t)(random_word() >> 1)};
    team_reduce(job->team, least, ARRAY_LENGTH(least), TEAM_LEAST);
    job->dumps = least[0];
    job->is_live = least[1];
    job->rank_limit = (int)least[2];
    job->token = least[3];
    if (job_wants_dump() && !job->dumps) {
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
    record_begin(job->rank, job->size);
    activity_note_constants();
    if (job->dumps && !traffic_profile())
        log_with_rank("is out of memory, so its calls are counted without their sites");
    map_set_known_sends((struct known_sends){peer_has_traffic, may_have_sent_to_any});
    for (const struct named_module *each = modules; each->name; each++)
        if (each->module->start)
            each->module->start(job);
}

static void begin(struct job *job)
{
    agree_on_duties(job);
    start_modules(job);
    if (map_agreed_display() & DISPLAY_AT_INIT) {
        dump_display_map(job);
        map_forget_probes();
    }
    bool is_sampling = job->dumps && dump_start(job);
    if (job->is_live)
        live_begin(job, is_sampling);
    if (job->dumps)
        ending_prepare(job);
}

static void explain_lack_of_map(enum presence presence)
{
    if (presence == PRESENCE_OF_SOME)
        log_message("not all ranks have pvarium, so there is no map, and all collectives are the "
                    "MPI library's");
    else
        log_message(
            "the launcher does not tell whether all ranks have pvarium, so there is no map, and "
            "all collectives are the MPI library's. If they have, set PVARIUM_ALL_RANKS=on");
}

/* A session's recording gives way to that of the whole job. */
static void drop_sessions_recording(void)
{
    if (!atomic_exchange(&coordination.has_begun, true))
        return;
    ending_release(false);
    live_abandon();
    sampler_stop();
    record_head.ending = 0;
}

void coordination_begin(bool is_spawned)
{
    struct job *job = &coordination.job;
    drop_sessions_recording();
    struct team world = team_of(MPI_COMM_WORLD);
    if (job_wants_dump() && !is_spawned && world.place == 0)
        dump_set_older_aside();
    observation_resume();
    channels_overlook_thread(true);
    bool speaks = false;
    enum presence presence = job_has_all_ranks() ? PRESENCE_OF_ALL : presence_find(&speaks);
    if (presence != PRESENCE_OF_ALL && speaks)
        explain_lack_of_map(presence);
    MPI_Comm comm;
    bool is_apart = presence != PRESENCE_OF_ALL || !pmpi_copy_world(&comm);
    *job = (struct job){.team = is_apart ? TEAM_OF_ONE : team_of(comm),
                        .rank = world.place,
                        .size = world.size,
                        .is_spawned = is_spawned,
                        .is_apart = is_apart,
                        .has_world = true};
    begin(job);
    channels_overlook_thread(false);
    coordination.is_running = !is_apart;
}

void coordination_note_session(void)
{
    if (!coordination.job.has_world)
        record_head.ending = 0;
    MPI_Group world;
    if (!job_wants_dump() || coordination.has_begun || !world_borrow(&world))
        return;
    struct job job = {.team = TEAM_OF_ONE, .is_apart = true};
    pmpi.Group_rank(world, &job.rank);
    pmpi.Group_size(world, &job.size);
    world_give_back(world);
    if (atomic_exchange(&coordination.has_begun, true))
        return;
    coordination.job = job;
    log_set_rank(job.rank);
    if (job.rank == 0)
        dump_set_older_aside();
    begin(&coordination.job);
    modules_start_clock();
}

void coordination_note_sessions_end(void)
{
    if (coordination.has_begun && !coordination.job.has_world && !world_has_opener())
        record_head.ending = clock_nanoseconds();
}

static void report(struct job job)
{
    bool has_lost_ranks = pmpi_tolerates_faults() && pmpi_find_survivors(&job.team);
    job.rank_limit = (int)team_least(job.team, job.team.place == 0 ? job_rank_limit() : INT_MAX);
    if (map_agreed_display() & DISPLAY_AT_FINALIZE)
        dump_display_map(&job);
    if (job.dumps && dump_finish(&job))
        ending_release(true);
    if (has_lost_ranks)
        pmpi_skip_last_barrier();
    free((int *)job.team.members);
}

static void end_apart(void)
{
    sampler_refresh_all();
    live_conclude();
    ending_note(ENDED_FINALIZE, 0);
    sampler_stop();
}

void coordination_end(void)
{
    if (!coordination.job.has_world)
        return;
    modules_stop_clock();
    if (coordination.job.is_apart) {
        end_apart();
        return;
    }
    backoff_begin();
    live_conclude();
    observation_pause();
    report(coordination.job);
    teardown_prepare(coordination.job.team.comm);
    pmpi.Comm_free(&coordination.job.team.comm);
    backoff_end();
}

void coordination_leave(void)
{
    if (!coordination.job.has_world || record_head.ending == 0)
        return;
    ending_release(false);
    live_end(!coordination.job.is_apart);
}
