/* The storage behind counter and timer pvars. Totals only grow; each handle keeps its baseline. */
#ifndef PVARIUM_REGISTRY_METERS_H
#define PVARIUM_REGISTRY_METERS_H

#include "util/clock.h"

#include <stdatomic.h>

struct counter {
    _Atomic uint64_t total;
};

struct timer {
    _Atomic uint64_t nanoseconds;
    _Atomic unsigned started_handles;
};

static inline void counter_add(struct counter *counter, uint64_t amount)
{
    atomic_fetch_add_explicit(&counter->total, amount, memory_order_relaxed);
}

/* Reads no clock while nobody watches. Give the result to timer_end. */
static inline uint64_t timer_begin(const struct timer *timer)
{
    unsigned watchers = atomic_load_explicit(&timer->started_handles, memory_order_relaxed);
    return watchers > 0 ? clock_nanoseconds() : 0;
}

static inline void timer_end(struct timer *timer, uint64_t began)
{
    if (began != 0)
        atomic_fetch_add_explicit(&timer->nanoseconds, clock_nanoseconds() - began,
                                  memory_order_relaxed);
}

#endif
