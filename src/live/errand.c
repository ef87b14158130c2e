#include "live/errand.h"

#include "util/clock.h"

#include <signal.h>

bool thread_start(pthread_t *thread, void *(*run)(void *), void *argument)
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

static void *run_errand(void *argument)
{
    const struct errand *errand = argument;
    errand->services->adopt_thread(true);
    return errand->work(errand->input);
}

bool errand_start(struct errand *errand, json_t *input)
{
    if (input && !errand->is_out) {
        errand->input = input;
        errand->is_out = thread_start(&errand->thread, run_errand, errand);
        if (errand->is_out)
            return true;
    }
    json_decref(input);
    return false;
}

json_t *errand_collect(struct errand *errand, unsigned milliseconds)
{
    void *result = NULL;
    if (errand->is_out && thread_join_within(errand->thread, milliseconds, &result)) {
        errand->is_out = false;
        json_decref(errand->input);
    }
    return result;
}

bool errand_end(struct errand *errand)
{
    json_decref(errand_collect(errand, ERRAND_PATIENCE_MILLISECONDS));
    return !errand->is_out;
}
