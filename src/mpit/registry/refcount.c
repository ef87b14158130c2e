#include "mpit/registry/refcount.h"
#include "common/compiler.h"

#include <pthread.h>
#include <sched.h>

SIGNAL_SAFE_THREAD_LOCAL volatile struct references_held references_held;

static bool is_forked_child;

static void note_fork(void)
{
    is_forked_child = true;
}

static void watch_for_forks(void)
{
    pthread_atfork(NULL, NULL, note_fork);
}

void refcount_open(struct refcount *refcount)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, watch_for_forks);
    refcount->generation |= 1;
}

static void count_as_closer(unsigned change)
{
    for (unsigned i = 0; i < references_held.count && i < REFCOUNT_DEEPEST; i++)
        if (references_held.refcounts[i])
            references_held.refcounts[i]->closers += change;
}

/* The users are read first, since a closer is counted among them before and after. */
static bool has_other_users(const struct refcount *refcount)
{
    unsigned users = refcount->users + refcount->is_seat_taken;
    return users > refcount->closers;
}

void refcount_close(struct refcount *refcount)
{
    unsigned open_generation = refcount->generation | 1;
    atomic_compare_exchange_strong(&refcount->generation, &open_generation, open_generation + 1);
    if (is_forked_child || references_held.count > REFCOUNT_DEEPEST)
        return;
    count_as_closer(1);
    while (has_other_users(refcount))
        sched_yield();
    count_as_closer(-1U);
}
