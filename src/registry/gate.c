#include "registry/gate.h"
#include "util/compiler.h"

#include <pthread.h>
#include <sched.h>

SIGNAL_SAFE_THREAD_LOCAL volatile unsigned gates_entered_by_thread;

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

void gate_close(struct gate *gate)
{
    unsigned open_era = gate->era | 1;
    atomic_compare_exchange_strong(&gate->era, &open_era, open_era + 1);
    while ((gate->users > 0 || gate->is_seat_taken) && gates_entered_by_thread == 0 &&
           !is_forked_child)
        sched_yield();
}
