#include "modules/transport/backoff.h"

#include "modules/transport/observers/ucx_api.h"

#include <time.h>

enum {
    /* Far longer than a message takes if its sender is running. */
    POLLS_BEFORE_A_NAP = 128,
    NAP_NANOSECONDS = 20000
};

atomic_bool backoff_is_on;

unsigned backoff_progress(void *worker)
{
    static _Thread_local int idle_polls;
    unsigned events = ucx.ucp_worker_progress(worker);
    idle_polls = events > 0 ? 0 : idle_polls + 1;
    if (idle_polls == POLLS_BEFORE_A_NAP) {
        idle_polls = 0;
        nanosleep(&(struct timespec){.tv_nsec = NAP_NANOSECONDS}, NULL);
    }
    return events;
}

void backoff_begin(void)
{
    backoff_is_on = true;
}

void backoff_end(void)
{
    backoff_is_on = false;
}
