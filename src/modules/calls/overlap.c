#include "modules/calls/overlap.h"

#include "common/clock.h"
#include "common/compiler.h"
#include "modules/calls/counters.h"
#include "record/activity.h"

#include <stdatomic.h>

static SIGNAL_SAFE_THREAD_LOCAL int depth_of_thread;

static void change_threads(uint64_t step, uint64_t now)
{
    uint64_t word = atomic_load_explicit(&record_head.overlap, memory_order_relaxed), elapsed, next;
    do {
        elapsed = overlap_time_since(word, now);
        next = ((word & ~OVERLAP_TIME_BITS) + step) |
               ((word == 0 || elapsed > 0 ? now : word) & OVERLAP_TIME_BITS);
    } while (!atomic_compare_exchange_weak(&record_head.overlap, &word, next));
    if (word >= OVERLAP_ONE_THREAD)
        pvarium_add(&call_counters.total_time.nanoseconds, elapsed);
}

void overlap_enter(uint64_t now)
{
    if (depth_of_thread++ == 0)
        change_threads(OVERLAP_ONE_THREAD, now);
}

void overlap_leave(uint64_t now)
{
    if (--depth_of_thread == 0)
        change_threads(-OVERLAP_ONE_THREAD, now);
}

int overlap_suspend(void)
{
    int depth = depth_of_thread;
    depth_of_thread = 0;
    if (depth > 0)
        change_threads(-OVERLAP_ONE_THREAD, clock_nanoseconds());
    return depth;
}

void overlap_resume(int depth)
{
    depth_of_thread = depth;
    if (depth > 0)
        change_threads(OVERLAP_ONE_THREAD, clock_nanoseconds());
}
