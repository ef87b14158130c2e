#include "registry/gate.h"
#include "util/compiler.h"

#include <pthread.h>
#include <sched.h>

SIGNAL_SAFE_THREAD_LOCAL volatile struct gates_entered gates_entered;

static bool is_forked_child;

static void note_fork(void)
{
    is_forked_child = true;
}

static void watch_for_forks(void)
{
    pthread_atfork(NULL, NULL, note_fork);
}

void gate_open(struct gate *gate)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, watch_for_forks);
    gate->era |= 1;
}

static void count_as_closer(unsigned change)
{
    for (unsigned i = 0; i < gates_entered.count && i < GATE_DEEPEST; i++)
        if (gates_entered.gates[i])
            gates_entered.gates[i]->closers += change;
}

/* The users are read first, since a closer is counted among them before and after. */
static bool has_other_users(const struct gate *gate)
{
    unsigned users = gate->users + gate->is_seat_taken;
    return users > gate->closers;
}

void gate_close(struct gate *gate)
{
    unsigned open_era = gate->era | 1;
    atomic_compare_exchange_strong(&gate->era, &open_era, open_era + 1);
    if (is_forked_child || gates_entered.count > GATE_DEEPEST)
        return;
    count_as_closer(1);
    while (has_other_users(gate))
        sched_yield();
    count_as_closer(-1U);
}
