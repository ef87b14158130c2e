#include "job/coordination.h"

#include "coll/agreement.h"
#include "coll/choice.h"
#include "coll/variables.h"
#include "job/dump.h"
#include "job/live.h"
#include "job/variables.h"
#include "transport/map.h"
#include "transport/observation.h"
#include "transport/teardown.h"
#include "transport/variables.h"
#include "util/log.h"

/* What is done only if all ranks ask for it and can. */
enum task {
    TASK_DISPLAY_AT_INIT = DISPLAY_AT_INIT,
    TASK_DISPLAY_AT_FINALIZE = DISPLAY_AT_FINALIZE,
    TASK_DUMP = 4,
    TASK_PROBE = 8,
    TASK_LIVE = 16,
    TASKS_OF_RECORDER = TASK_DISPLAY_AT_INIT | TASK_DISPLAY_AT_FINALIZE | TASK_DUMP
};

static struct {
    bool is_running;
    MPI_Comm comm; /* a private copy of MPI_COMM_WORLD */
    unsigned tasks;
} coordination;

bool coordination_is_wanted(void)
{
    return job_wants_dump() || map_mode() != MAP_AUTO || map_display() != DISPLAY_NEVER ||
           coll_may_run_own();
}

static unsigned agree_on_tasks(bool is_spawned)
{
    unsigned wanted = (is_spawned ? 0 : map_display()) | (job_wants_dump() ? TASK_DUMP : 0) |
                      (map_mode() == MAP_PROBE ? TASK_PROBE : 0) |
                      (job_wants_dump() && job_wants_live() ? TASK_LIVE : 0);
    const char *failure = wanted & TASKS_OF_RECORDER ? dump_load_recorder() : NULL;
    unsigned agreed = host_common_bits(coordination.comm, failure ? wanted & TASK_PROBE : wanted);
    unsigned missed = wanted & ~agreed;
    if (missed & TASK_DUMP) {
        log_once_per_job("no dump: %s", failure ? failure : "another rank cannot record");
        job_count_failed_dump();
    }
    if ((missed & (TASK_LIVE | TASK_DUMP)) == TASK_LIVE)
        log_once_per_job("this job is not live: the ranks differ in PVARIUM_LIVE");
    if (missed & DISPLAY_AT_BOTH)
        log_once_per_job("no display of the map: %s",
                         failure ? failure : "another rank cannot or will not take part");
    return agreed;
}

static void display_at_init(void)
{
    observation_pause();
    dump_display_map(coordination.comm);
    observation_resume();
    if (!(coordination.tasks & TASK_PROBE))
        map_forget_probes();
}

void coordination_begin(bool is_spawned)
{
    observation_resume();
    if (host.Comm_dup(MPI_COMM_WORLD, &coordination.comm) != MPI_SUCCESS)
        return;
    host.Comm_set_errhandler(coordination.comm, MPI_ERRORS_RETURN);
    coordination.tasks = agree_on_tasks(is_spawned);
    agreement_reach(coordination.comm);
    choice_prepare_world();
    if (coordination.tasks & TASK_DUMP)
        dump_start();
    map_start(coordination.comm, coordination.tasks & (TASK_PROBE | TASK_DISPLAY_AT_INIT));
    if (coordination.tasks & TASK_DISPLAY_AT_INIT)
        display_at_init();
    if (coordination.tasks & TASK_LIVE)
        live_begin(coordination.comm);
    coordination.is_running = true;
}

void coordination_end(void)
{
    if (!coordination.is_running)
        return;
    live_conclude();
    observation_pause();
    if (coordination.tasks & TASK_DISPLAY_AT_FINALIZE)
        dump_display_map(coordination.comm);
    dump_finish(coordination.comm);
    teardown_prepare(coordination.comm);
    host.Comm_free(&coordination.comm);
}
