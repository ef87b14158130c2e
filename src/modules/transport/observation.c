#include "modules/transport/observation.h"

#include "common/array.h"
#include "modules/transport/observers/hooks.h"

#include <stdatomic.h>

/* In the order of precedence: ob1 may run over the others, and Open MPI opens libfabric unused. */
static const struct observer *const observers[] = {&ob1_observer, &ucx_observer, &ofi_observer,
                                                   &shm_observer};

static _Atomic enum observation_phase phase;
static atomic_bool is_decided;

enum observation_phase observation_phase(void)
{
    return phase;
}

void observation_prepare_session(bool is_wanted)
{
    if (is_decided)
        return;
    phase = is_wanted ? OBSERVATION_COLLECTING : OBSERVATION_UNDECIDED;
    hooks_attach();
}

void observation_prepare(bool is_wanted)
{
    if (atomic_exchange(&is_decided, true))
        return;
    phase = is_wanted ? OBSERVATION_COLLECTING : OBSERVATION_OFF;
    if (is_wanted)
        hooks_attach();
}

static void rearm(void)
{
    for (int i = 0; i < ARRAY_LENGTH(observers); i++)
        if (observers[i]->rearm)
            observers[i]->rearm();
}

void observation_resume(void)
{
    phase = OBSERVATION_RUNNING;
    channels_set_listening(true);
    rearm();
}

void observation_pause(void)
{
    channels_set_listening(false);
}

void observation_forget_sends(void)
{
    channels_forget_sends();
    rearm();
}

const char *observation_find_layer(struct addresses *own)
{
    *own = (struct addresses){0};
    for (int i = 0; i < ARRAY_LENGTH(observers); i++) {
        if (observers[i]->add_own_addresses)
            observers[i]->add_own_addresses(own);
        if (own->count > 0)
            return observers[i]->layer;
    }
    return NULL;
}

void observation_explain_bypass(const struct directory *directory)
{
    for (int i = 0; i < ARRAY_LENGTH(observers); i++)
        if (observers[i]->explain_bypass)
            observers[i]->explain_bypass(directory);
}
