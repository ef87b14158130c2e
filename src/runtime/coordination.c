#include "runtime/coordination.h"

#include "common/log.h"
#include "modules/collectives/agreement.h"
#include "modules/collectives/choice.h"
#include "modules/collectives/variables.h"
#include "modules/transport/backoff.h"
#include "modules/transport/map.h"
#include "modules/transport/observation.h"
#include "modules/transport/teardown.h"
#include "modules/transport/variables.h"
#include "mpi/comm.h"
#include "mpi/survivors.h"
#include "mpi/together.h"
#include "mpi/workarounds.h"
#include "mpit/registry/cvar.h"
#include "mpit/registry/registry.h"
#include "mpit/registry/stand_in.h"
#include "runtime/dump.h"
#include "runtime/live.h"
#include "runtime/roll_call.h"
#include "runtime/shortage.h"
#include "runtime/variables.h"

/* What is done only if all ranks ask for it and can. */
enum duty {
    DUTY_DISPLAY_AT_INIT = DISPLAY_AT_INIT,
    DUTY_DISPLAY_AT_FINALIZE = DISPLAY_AT_FINALIZE,
    DUTY_DUMP = 4,
    DUTY_PROBE = 8,
    DUTY_LIVE = 16,
    DUTY_COLLECTIVES = 32,
    DUTIES_OF_RECORDER = DUTY_DISPLAY_AT_INIT | DUTY_DISPLAY_AT_FINALIZE | DUTY_DUMP
};

static struct {
    bool is_running;
    MPI_Comm comm; /* a private copy of MPI_COMM_WORLD */
    int size;
    unsigned duties;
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

/* A rank that lacks their cvars or the world's map could not follow the others. */
static bool can_share_collectives(void)
{
    return registry_provider_of(&coll_table) &&
           (!coll_may_run_own() || comm_state_of(MPI_COMM_WORLD));
}

/* The mode and the algorithms are the enums, and the first item of each leaves all to the host. */
static void give_up_collectives(void)
{
    if (coll_may_run_own())
        log_once_per_job("all collectives will be the host's: a rank is out of memory");
    for (size_t i = 0; i < coll_table.rows.count; i++) {
        struct stand_in room;
        struct registry_entry *cvar = stand_in_unless_published(&coll_table, i, &room);
        if (cvar && cvar->row.kind == PVARIUM_ROW_ENUM_)
            cvar_set(cvar, cvar->refcount.generation,
                     (struct pvarium_change){.integer = cvar->choices->items[0].value});
    }
}

static unsigned agree_on_duties(bool is_spawned)
{
    unsigned wanted = (is_spawned ? 0 : map_display()) | (job_wants_dump() ? DUTY_DUMP : 0) |
                      (map_mode() == MAP_PROBE ? DUTY_PROBE : 0) |
                      (job_wants_dump() && job_wants_live() ? DUTY_LIVE : 0);
    const char *failure = shortage_has_struck()         ? "out of memory"
                          : wanted & DUTIES_OF_RECORDER ? dump_load_recorder()
                                                        : NULL;
    unsigned offered =
        (failure ? wanted & DUTY_PROBE : wanted) | (can_share_collectives() ? DUTY_COLLECTIVES : 0);
    unsigned agreed = pmpi_common_bits(coordination.comm, offered);
    unsigned missed = wanted & ~agreed;
    if (missed & DUTY_DUMP) {
        log_once_per_job("no dump: %s", failure ? failure : "another rank cannot record");
        job_count_failed_dump();
    }
    if ((missed & (DUTY_LIVE | DUTY_DUMP)) == DUTY_LIVE)
        log_once_per_job("this job is not live: the ranks differ in PVARIUM_LIVE");
    if (missed & DISPLAY_AT_BOTH)
        log_once_per_job("no display of the map: %s",
                         failure ? failure : "another rank cannot or will not take part");
    return agreed;
}

static void display_at_init(void)
{
    observation_pause();
    dump_display_map(&(struct participants){.comm = coordination.comm,
                                            .ranks = RANGESET_BELOW(coordination.size)});
    observation_resume();
    if (!(coordination.duties & DUTY_PROBE))
        map_forget_probes();
}

void coordination_begin(bool is_spawned)
{
    if (job_wants_dump() && !is_spawned)
        dump_set_older_aside();
    observation_resume();
    if (!roll_call(&coordination.comm))
        return;
    pmpi.Comm_size(coordination.comm, &coordination.size);
    coordination.duties = agree_on_duties(is_spawned);
    if (coordination.duties & DUTY_COLLECTIVES)
        agreement_reach(coordination.comm);
    else
        give_up_collectives();
    choice_prepare_world();
    if (coordination.duties & DUTY_DUMP)
        dump_start();
    map_start(coordination.comm, coordination.duties & (DUTY_PROBE | DUTY_DISPLAY_AT_INIT));
    if (coordination.duties & DUTY_DISPLAY_AT_INIT)
        display_at_init();
    if (coordination.duties & DUTY_LIVE)
        live_begin(coordination.comm);
    coordination.is_running = true;
}

static void report(void)
{
    struct participants participants = {coordination.comm, RANGESET_BELOW(coordination.size),
                                        pmpi_tolerates_faults()};
    struct rangeset survivors = {0};
    bool has_lost_ranks =
        participants.may_fail && pmpi_find_survivors(coordination.comm, &survivors);
    if (has_lost_ranks)
        participants.ranks = survivors;
    if (coordination.duties & DUTY_DISPLAY_AT_FINALIZE)
        dump_display_map(&participants);
    dump_finish(&participants);
    if (has_lost_ranks)
        pmpi_skip_last_barrier();
    rangeset_clear(&survivors);
}

void coordination_end(void)
{
    if (!coordination.is_running)
        return;
    job_hold_clock(true);
    backoff_begin();
    live_conclude();
    observation_pause();
    report();
    teardown_prepare(coordination.comm);
    pmpi.Comm_free(&coordination.comm);
    backoff_end();
    job_hold_clock(false);
}
