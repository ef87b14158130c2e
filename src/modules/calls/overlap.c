#include "modules/calls/overlap.h"

#include "common/clock.h"
#include "common/compiler.h"
#include "modules/calls/counters.h"

#include <stdatomic.h>

/* One word, so that it needs no lock: the threads that are in calls, above the low bits of the time
 * up to which all is accounted for. Those tell apart two times that are up to 26 days apart. */
static _Atomic uint64_t state;
#define ONE_THREAD (UINT64_C(1) << 52)
#define TIME_BITS (ONE_THREAD - 1)

static SIGNAL_SAFE_THREAD_LOCAL int depth_of_thread;

/* 0 if another thread has been there later, after this one had read the clock. */
static uint64_t time_since(uint64_t word, uint64_t now)
{
    uint64_t elapsed = (now - word) & TIME_BITS;
    return elapsed < ONE_THREAD / 2 ? elapsed : 0;
}

static void change_threads(uint64_t step, uint64_t now)
{
    uint64_t word = atomic_load_explicit(&state, memory_order_relaxed), elapsed, next;
    do {
        elapsed = time_since(word, now);
        next = ((word & ~TIME_BITS) + step) | ((word == 0 || elapsed > 0 ? now : word) & TIME_BITS);
    } while (!atomic_compare_exchange_weak(&state, &word, next));
    if (word >= ONE_THREAD)
        pvarium_add(&call_counters.total_time.nanoseconds, elapsed);
}

void overlap_enter(uint64_t now)
{
    if (depth_of_thread++ == 0)
        change_threads(ONE_THREAD, now);
}

void overlap_leave(uint64_t now)
{
    if (--depth_of_thread == 0)
        change_threads(-ONE_THREAD, now);
}

int overlap_suspend(void)
{
    int depth = depth_of_thread;
    depth_of_thread = 0;
    if (depth > 0)
        change_threads(-ONE_THREAD, clock_nanoseconds());
    return depth;
}

void overlap_resume(int depth)
{
    depth_of_thread = depth;
    if (depth > 0)
        change_threads(ONE_THREAD, clock_nanoseconds());
}

uint64_t overlap_under_way(void)
{
    uint64_t word = state;
    return word >= ONE_THREAD ? time_since(word, clock_nanoseconds()) : 0;
}
