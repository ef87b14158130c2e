#include "mpit/api/state.h"

#include "common/compiler.h"
#include "common/log.h"
#include "common/symbols.h"
#include "mpi/world.h"
#include "mpit/api/events.h"
#include "mpit/api/mpit.h"
#include "mpit/api/sessions.h"
#include "mpit/api/shared.h"
#include "mpit/registry/labels.h"

static struct {
    pthread_mutex_t lock;
    _Atomic int references[MPIT_CLIENTS];
    _Atomic int thread_level[MPIT_CLIENTS];
    bool pmpi_tried, has_pmpi;
} state = {.lock = PTHREAD_MUTEX_INITIALIZER};

static SIGNAL_SAFE_THREAD_LOCAL struct {
    enum mpit_client client;
    enum mpit_callbacks callbacks;
    volatile unsigned lock_depth; /* raised first and lowered last, for signal handlers to see */
} thread;

enum mpit_client mpit_client(void)
{
    return thread.client;
}

enum mpit_client mpit_act_as(enum mpit_client client)
{
    enum mpit_client before = thread.client;
    thread.client = client;
    return before;
}

void mpit_allow_callbacks(enum mpit_callbacks allowed)
{
    thread.callbacks = allowed;
}

bool mpit_allows_callback_of(const char *provider)
{
    return thread.callbacks == MPIT_ALL_CALLBACKS ||
           (thread.callbacks == MPIT_OWN_CALLBACKS && provider_is_own(provider));
}

bool mpit_is_open(void)
{
    return state.references[thread.client] > 0 || (pmpi.quirks.init_opens_mpit && world_is_open());
}

bool mpit_is_threaded(void)
{
    return state.thread_level[MPIT_APPLICATION] == MPI_THREAD_MULTIPLE;
}

void mpit_lock(void)
{
    if (thread.lock_depth++ == 0)
        pthread_mutex_lock(&state.lock);
}

void mpit_unlock(void)
{
    if (thread.lock_depth == 1)
        pthread_mutex_unlock(&state.lock);
    thread.lock_depth--;
}

bool mpit_is_locked_by_thread(void)
{
    return thread.lock_depth > 0;
}

/* Takes one reference and keeps it: most hosts crash in some legal sequence that lets
 * their count reach zero. Our lock serialises the calls, so any thread level will do. */
static void start_pmpi(void)
{
    if (state.pmpi_tried)
        return;
    state.pmpi_tried = true;
    int thread_level = state.thread_level[thread.client];
    /* Open MPI takes this as the new thread level of MPI itself. */
    if (pmpi_is_running())
        pmpi.Query_thread(&thread_level);
    state.has_pmpi = pmpi.T_init_thread(thread_level, &(int){0}) == MPI_SUCCESS;
    if (!state.has_pmpi)
        log_once_per_job("the host's MPI_T did not start: only pvarium's variables are available");

    for (int i = 0; i < ARRAY_LENGTH(pmpi.quirks.symbols_to_keep_loaded); i++)
        if (pmpi.quirks.symbols_to_keep_loaded[i])
            symbols_find_library(pmpi.quirks.symbols_to_keep_loaded[i]);
}

bool mpit_reach_pmpi(void)
{
    start_pmpi();
    return state.has_pmpi;
}

void mpit_outlive_finalize(void)
{
    if (!pmpi.quirks.mpit_must_start_before_finalize &&
        !(pmpi.quirks.open_mpit_must_start_before_finalize && mpit_is_open()))
        return;
    mpit_lock();
    start_pmpi();
    mpit_unlock();
}

void mpit_release_pmpi(void)
{
    mpit_lock();
    if (state.has_pmpi &&
        state.references[MPIT_APPLICATION] + state.references[MPIT_RECORDER] == 0) {
        pmpi.T_finalize();
        state.has_pmpi = false;
    }
    mpit_unlock();
}

int mpit_init_thread(int required, int *provided)
{
    if (!provided)
        return MPI_T_ERR_INVALID;
    if (state.references[thread.client]++ == 0 || required > state.thread_level[thread.client])
        state.thread_level[thread.client] = required;
    *provided = state.thread_level[thread.client];
    return MPI_SUCCESS;
}

int mpit_finalize(void)
{
    if (state.references[thread.client] > 0 && --state.references[thread.client] == 0) {
        mpit_free_sessions();
        mpit_free_cvar_handles();
        mpit_free_registrations();
    }
    return MPI_SUCCESS;
}
