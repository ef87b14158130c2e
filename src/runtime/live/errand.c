#include "runtime/live/errand.h"

#include "common/thread.h"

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
        errand->is_out = thread_start_unseen(&errand->thread, run_errand, errand);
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
