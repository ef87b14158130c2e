#include "util/thread.h"

#include "util/clock.h"

#include <signal.h>

bool thread_start_unseen(pthread_t *thread, void *(*run)(void *), void *argument)
{
    sigset_t all, saved;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &saved);
    int error = pthread_create(thread, NULL, run, argument);
    pthread_sigmask(SIG_SETMASK, &saved, NULL);
    return error == 0;
}

bool thread_join_within(pthread_t thread, unsigned milliseconds, void **result)
{
    struct timespec deadline = clock_after(CLOCK_REALTIME, milliseconds);
    return pthread_timedjoin_np(thread, result, &deadline) == 0;
}
