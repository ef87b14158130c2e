#include "transport/courtesy.h"

#include "transport/ucx_api.h"

#include <time.h>

enum {
    /* Far longer than a message takes if its sender is running. */
    POLLS_BEFORE_A_NAP = 128,
    NAP_NANOSECONDS = 20000
};

static unsigned find_and_progress(void *worker)
{
    ucx_bind();
    courtesy_progress = ucx.ucp_worker_progress;
    return ucx.ucp_worker_progress(worker);
}

unsigned (*_Atomic courtesy_progress)(void *worker) = find_and_progress;

static unsigned progress_or_nap(void *worker)
{
    static _Thread_local int idle_polls;
    ucx_bind();
    unsigned events = ucx.ucp_worker_progress(worker);
    idle_polls = events > 0 ? 0 : idle_polls + 1;
    if (idle_polls == POLLS_BEFORE_A_NAP) {
        idle_polls = 0;
        nanosleep(&(struct timespec){.tv_nsec = NAP_NANOSECONDS}, NULL);
    }
    return events;
}

void courtesy_begin(void)
{
    courtesy_progress = progress_or_nap;
}

void courtesy_end(void)
{
    courtesy_progress = find_and_progress;
}
