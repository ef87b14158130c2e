#include "runtime/job.h"

#include "common/log.h"
#include "common/run_notice.h"
#include "modules/collectives/state.h"
#include "modules/transport/backoff.h"
#include "modules/transport/observation.h"
#include "mpi/comm.h"
#include "mpi/guard.h"
#include "mpi/mode.h"
#include "mpi/presence.h"
#include "mpi/workarounds.h"
#include "mpi/world.h"
#include "mpit/api/objects.h"
#include "mpit/api/state.h"
#include "mpit/registry/cvar.h"
#include "runtime/coordination.h"
#include "runtime/modules.h"
#include "runtime/recorder/ending.h"
#include "runtime/recorder/signals.h"
#include "runtime/variables.h"

static atomic_bool has_started;

bool job_has_started(void)
{
    return has_started;
}

void job_note_load(const struct elf_object *object)
{
    presence_note_load(object);
    signals_note_load(object);
    for (const struct named_module *each = modules; each->name; each++)
        if (each->module->note_load)
            each->module->note_load(object);
}

static void note_start(void)
{
    if (!atomic_exchange(&has_started, true))
        run_notice_send();
    coordination_prepare();
}

static int end_job(MPI_Comm self, int keyval, void *value, void *extra)
{
    (void)self, (void)keyval, (void)value, (void)extra;
    guard = GUARD_SEALED;
    coll_state_destroy(MPI_COMM_WORLD);
    coll_state_destroy(MPI_COMM_SELF);
    coordination_end();
    world_set_open(false);
    mpit_objects_end();
    if (pmpi.quirks.open_mpit_aborts_other_jobs && world_has_met_outsiders())
        mpit_release_pmpi();
    return MPI_SUCCESS;
}

static int copy_nothing(MPI_Comm comm, int keyval, void *extra, void *value, void *copy,
                        int *copied)
{
    (void)comm, (void)keyval, (void)extra, (void)value, (void)copy;
    *copied = 0;
    return MPI_SUCCESS;
}

/* MPI_Finalize deletes the attributes of MPI_COMM_SELF while MPI still works, newest first. Ours is
 * the oldest, so the dump includes what libraries do in their own clean-up, and they can still read
 * bound pvars. */
static void end_job_in_finalize(void)
{
    int keyval;
    pmpi.Comm_create_keyval(copy_nothing, end_job, &keyval, NULL);
    pmpi.Comm_set_attr(MPI_COMM_SELF, keyval, NULL);
    pmpi.Comm_free_keyval(&keyval);
}

static void before_init(void)
{
    guard = GUARD_SEALED;
    cvar_fix_for_init();
    note_start();
    pmpi_add_missing_constructor();
    if (job_wants_dump())
        pmpi_keep_slow_libraries();
    observation_prepare(coordination_is_wanted());
}

static void begin_job(void)
{
    int rank, thread_level;
    pmpi.Comm_rank(MPI_COMM_WORLD, &rank);
    log_set_rank(rank);
    pmpi.Query_thread(&thread_level);
    traffic_note_thread_level(thread_level);
    world_set_open(true);
    MPI_Comm parent;
    bool is_spawned = pmpi.Comm_get_parent(&parent) == MPI_SUCCESS && parent != MPI_COMM_NULL;
    if (is_spawned) {
        world_note_outsiders();
        comm_note_made(parent);
    }
    end_job_in_finalize();
    if (coordination_is_wanted()) {
        backoff_begin();
        coordination_begin(is_spawned);
        backoff_end();
    }
    modules_start_clock();
}

static int after_init(int status)
{
    if (status == MPI_SUCCESS)
        begin_job();
    guard = GUARD_OPEN;
    return status;
}

int job_init(int *argc, char ***argv)
{
    before_init();
    return after_init(pmpi.Init(argc, argv));
}

int job_init_thread(int *argc, char ***argv, int required, int *provided)
{
    before_init();
    return after_init(pmpi.Init_thread(argc, argv, required, provided));
}

/* MPICH 4.0 puts the end of the job off until that of its last session. */
static int after_finalize(int status)
{
    coordination_leave();
    return status;
}

int job_finalize(void)
{
    mpit_outlive_finalize();
    int status = after_finalize(pmpi.Finalize());
    guard = GUARD_OPEN;
    return status;
}

int job_abort(MPI_Comm comm, int code)
{
    ending_note_abort();
    return pmpi.Abort(comm, code);
}

#if HAS_MPI_4_CALLS
int job_session_init(MPI_Info info, MPI_Errhandler handler, MPI_Session *session)
{
    /* MPI libraries give a session more than it asks for. */
    traffic_note_thread_level(MPI_THREAD_MULTIPLE);
    note_start();
    observation_prepare_session(coordination_is_wanted());
    enum guard outer = guard_enter();
    int status = pmpi.Session_init(info, handler, session);
    if (guard_has_succeeded(status)) {
        world_add_session(*session);
        coordination_note_session();
    }
    guard_leave(status, outer);
    return status;
}

int job_session_finalize(MPI_Session *session)
{
    mpit_outlive_finalize();
    /* Nothing tells whose communicators they are, or whether this session is the last. */
    if (!world_is_open())
        mpit_objects_end();
    if (session)
        world_remove_session(*session);
    coordination_note_sessions_end();
    return after_finalize(pmpi.Session_finalize(session));
}
#endif
