#include "job/job.h"

#include "comm/world.h"
#include "job/dump.h"
#include "job/variables.h"
#include "mpit/objects.h"
#include "mpit/state.h"
#include "registry/cvar.h"
#include "traffic/guard.h"
#include "traffic/mode.h"
#include "transport/map.h"
#include "transport/teardown.h"
#include "transport/ucx_observer.h"
#include "util/log.h"

/* A private copy of MPI_COMM_WORLD, for as long as a coordinated job runs. */
static MPI_Comm job_comm;
static bool has_job_comm;

/* Otherwise pvarium sends nothing, so it does not matter which ranks have it. */
static bool is_coordinated(void)
{
    return job_wants_dump() || map_mode() != MAP_AUTO;
}

static void start_dump_if_all_can(void)
{
    const char *failure = job_wants_dump() ? dump_load_recorder() : NULL;
    if (host_all_agree(job_comm, job_wants_dump() && !failure)) {
        dump_start();
    } else if (job_wants_dump()) {
        log_once_per_job("no dump: %s", failure ? failure : "another rank cannot record");
        job_count_failed_dump();
    }
}

static void end_coordination(void)
{
    ucx_observer_freeze();
    dump_finish(job_comm);
    teardown_prepare(job_comm);
    host.Comm_free(&job_comm);
}

static int end_job(MPI_Comm self, int keyval, void *value, void *extra)
{
    (void)self, (void)keyval, (void)value, (void)extra;
    guard = GUARD_SEALED;
    if (has_job_comm)
        end_coordination();
    world_set_open(false);
    mpit_objects_end();
    if (host.quirks.open_mpit_aborts_other_jobs && world_has_met_outsiders())
        mpit_release_host();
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
    host.Comm_create_keyval(copy_nothing, end_job, &keyval, NULL);
    host.Comm_set_attr(MPI_COMM_SELF, keyval, NULL);
    host.Comm_free_keyval(&keyval);
}

static void begin_coordination(void)
{
    ucx_observer_watch();
    if (host.Comm_dup(MPI_COMM_WORLD, &job_comm) != MPI_SUCCESS)
        return;
    host.Comm_set_errhandler(job_comm, MPI_ERRORS_RETURN);
    start_dump_if_all_can();
    map_start(job_comm, host_all_agree(job_comm, map_mode() == MAP_PROBE));
    has_job_comm = true;
}

static void before_init(void)
{
    guard = GUARD_SEALED;
    cvar_fix_for_init();
    ucx_observer_collect(is_coordinated());
}

static void begin_job(void)
{
    int rank, thread_level;
    host.Comm_rank(MPI_COMM_WORLD, &rank);
    log_set_rank(rank);
    host.Query_thread(&thread_level);
    traffic_note_thread_level(thread_level);
    world_set_open(true);
    MPI_Comm parent;
    if (host.Comm_get_parent(&parent) == MPI_SUCCESS && parent != MPI_COMM_NULL)
        world_note_outsiders();
    end_job_in_finalize();
    if (is_coordinated())
        begin_coordination();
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
    return after_init(host.Init(argc, argv));
}

int job_init_thread(int *argc, char ***argv, int required, int *provided)
{
    before_init();
    return after_init(host.Init_thread(argc, argv, required, provided));
}

int job_finalize(void)
{
    mpit_outlive_finalize();
    int status = host.Finalize();
    guard = GUARD_OPEN;
    return status;
}

#if HOST_HAS_MPI_4_CALLS
int job_session_init(MPI_Info info, MPI_Errhandler handler, MPI_Session *session)
{
    /* Hosts give a session more than it asks for. */
    traffic_note_thread_level(MPI_THREAD_MULTIPLE);
    enum guard outer = guard_enter();
    int status = host.Session_init(info, handler, session);
    if (guard_leave(status, outer))
        world_add_session(*session);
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
    return host.Session_finalize(session);
}
#endif
