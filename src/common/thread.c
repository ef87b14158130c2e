#include "common/thread.h"

#include "common/clock.h"

#include <signal.h>
#include <sys/param.h>

bool thread_start_unseen(pthread_t *thread, void *(*run)(void *), void *argument)
{
    sigset_t all, saved;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &saved);
    int error = pthread_create(thread, NULL, run, argument);
    pthread_sigmask(SIG_SETMASK, &saved, NULL);
    return error == 0;
}

/* Not pthread_timedjoin_np, whose deadline moves when the system's clock is set. */
bool thread_join_within(pthread_t thread, unsigned milliseconds, void **result)
{
    uint64_t deadline = clock_nanoseconds() + milliseconds * UINT64_C(1000000);
    for (long pause = 50000; pthread_tryjoin_np(thread, result) != 0;
         pause = MIN(2 * pause, 10000000)) {
        if (clock_nanoseconds() >= deadline)
            return false;
        nanosleep(&(struct timespec){.tv_nsec = pause}, NULL);
    }
    return true;
}
