#include "mpit/state.h"

#include "mpit/mpit.h"
#include "mpit/shared.h"
#include "util/log.h"
#include "util/symbols.h"

#include <pthread.h>

static struct {
    pthread_mutex_t lock;
    _Atomic int references[MPIT_CLIENTS];
    int thread_level[MPIT_CLIENTS];
    bool host_tried, has_host;
} state = {.lock = PTHREAD_MUTEX_INITIALIZER};

/* initial-exec: other models may allocate on first use, which a signal handler must not. */
static _Thread_local enum mpit_client thread_client __attribute__((tls_model("initial-exec")));

enum mpit_client mpit_client(void)
{
    return thread_client;
}

void mpit_act_as(enum mpit_client client)
{
    thread_client = client;
}

bool mpit_is_open(void)
{
    return state.references[thread_client] > 0;
}

void mpit_lock(void)
{
    pthread_mutex_lock(&state.lock);
}

void mpit_unlock(void)
{
    pthread_mutex_unlock(&state.lock);
}

bool mpit_has_host(void)
{
    return state.has_host;
}

/* Takes one reference and never gives it back: most hosts crash in some legal sequence that lets
 * their count reach zero. Our lock serialises the calls, so any thread level will do. */
static void start_host(int thread_level)
{
    if (state.host_tried)
        return;
    state.host_tried = true;
    /* Open MPI takes this as the new thread level of MPI itself. */
    if (host_is_running())
        host.Query_thread(&thread_level);
    state.has_host = host.T_init_thread(thread_level, &(int){0}) == MPI_SUCCESS;

    for (int i = 0; i < ARRAY_LENGTH(host.quirks.symbols_to_keep_loaded); i++)
        if (host.quirks.symbols_to_keep_loaded[i])
            symbols_find_library(host.quirks.symbols_to_keep_loaded[i]);
}

void mpit_outlive_finalize(void)
{
    mpit_lock();
    if (host.quirks.mpit_must_start_before_finalize)
        start_host(MPI_THREAD_SINGLE);
    mpit_unlock();
}

int mpit_init_thread(int required, int *provided)
{
    if (!provided)
        return MPI_T_ERR_INVALID;
    bool is_first = !state.host_tried;
    start_host(required);
    if (is_first && !state.has_host)
        log_once_per_job("the host's MPI_T did not start: only pvarium's variables are available");

    int *level = &state.thread_level[thread_client];
    if (state.references[thread_client]++ == 0 || required > *level)
        *level = required;
    *provided = *level;
    return MPI_SUCCESS;
}

int mpit_finalize(void)
{
    if (--state.references[thread_client] == 0) {
        mpit_free_sessions();
        mpit_free_cvar_handles();
    }
    return MPI_SUCCESS;
}
