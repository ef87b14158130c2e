#include "mpit/api/state.h"

#include "common/array.h"
#include "common/compiler.h"
#include "common/log.h"
#include "common/symbols.h"
#include "mpi/world.h"

#include <pthread.h>

static struct {
    pthread_mutex_t lock;
    _Atomic int references, thread_level;
    bool pmpi_tried, has_pmpi;
} state = {.lock = PTHREAD_MUTEX_INITIALIZER};

/* Raised first and lowered last, for signal handlers to see. */
static SIGNAL_SAFE_THREAD_LOCAL volatile unsigned lock_depth;

bool mpit_is_open(void)
{
    return state.references > 0 || (pmpi.quirks.init_opens_mpit && world_is_open());
}

bool mpit_is_threaded(void)
{
    return state.thread_level == MPI_THREAD_MULTIPLE;
}

void mpit_lock(void)
{
    if (lock_depth++ == 0)
        pthread_mutex_lock(&state.lock);
}

void mpit_unlock(void)
{
    if (lock_depth == 1)
        pthread_mutex_unlock(&state.lock);
    lock_depth--;
}

bool mpit_is_locked_by_thread(void)
{
    return lock_depth > 0;
}

/* Takes one reference and keeps it: most MPI libraries crash in some legal sequence that lets
 * their count reach zero. Our lock serialises the calls, so any thread level will do. */
static void start_pmpi(void)
{
    if (state.pmpi_tried)
        return;
    state.pmpi_tried = true;
    int thread_level = state.thread_level;
    /* Open MPI takes this as the new thread level of MPI itself. */
    if (pmpi_is_running())
        pmpi.Query_thread(&thread_level);
    state.has_pmpi = pmpi.T_init_thread(thread_level, &(int){0}) == MPI_SUCCESS;
    if (!state.has_pmpi)
        log_once_per_job(
            "the MPI library's MPI_T did not start: only pvarium's variables are available");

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
    if (state.has_pmpi && state.references == 0) {
        pmpi.T_finalize();
        state.has_pmpi = false;
    }
    mpit_unlock();
}

int mpit_add_reference(int required_level)
{
    if (state.references++ == 0 || required_level > state.thread_level)
        state.thread_level = required_level;
    return state.thread_level;
}

bool mpit_drop_reference(void)
{
    return state.references > 0 && --state.references == 0;
}
