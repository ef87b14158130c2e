#include "modules/calls/overhead.h"

#include "common/clock.h"
#include "modules/calls/call.h"

#include <sys/param.h>

enum {
    TRIES = 6,
    TURNS = 32,
    /* About as many as a wrapper changes, beside all that it compares. */
    WORDS_OF_UNTIMED_CALL = 12,
    WORDS_OF_TIMED_CALL = 32
};

IN_RECORD struct overhead_counts overhead_counts;

static struct {
    _Atomic uint64_t timed_work, thread; /* in nanoseconds */
    _Atomic uint64_t clock_cost;
    _Atomic double timed_cost, untimed_cost, latest;
    atomic_bool is_by_cycles;
} state;

void overhead_add(uint64_t nanoseconds)
{
    state.timed_work += nanoseconds;
}

void overhead_note_thread(void)
{
    struct timespec used;
    if (clock_gettime(CLOCK_THREAD_CPUTIME_ID, &used) == 0)
        state.thread = (uint64_t)used.tv_sec * 1000000000U + (uint64_t)used.tv_nsec;
}

__attribute__((noinline)) static void imitate_call(int readings, int count, uint64_t *words)
{
    for (int i = 0; i < readings; i++)
        count_add(false, words, cycles_are_usable() ? cycles_now() : clock_nanoseconds());
    for (int i = 0; i < count; i++)
        count_add(false, &words[i], 1);
}

/* In nanoseconds, as the best of a few tries. A real call overlaps some of it with its own work. */
static double cost_of_call(int readings, int count)
{
    uint64_t words[WORDS_OF_TIMED_CALL] = {0}, best = UINT64_MAX;
    for (int try = 0; try < TRIES; try++) {
        uint64_t began = clock_nanoseconds();
        for (int turn = 0; turn < TURNS; turn++)
            imitate_call(readings, count, words);
        uint64_t elapsed = clock_nanoseconds() - began;
        best = MIN(best, elapsed);
    }
    return (double)best / TURNS;
}

uint64_t overhead_clock_cost(void)
{
    if (state.clock_cost == 0)
        state.clock_cost = (uint64_t)cost_of_call(1, 0) + 1;
    return state.clock_cost;
}

int overhead_read(const struct pvarium_query *query, double *seconds)
{
    (void)query;
    uint64_t untimed = pvarium_load(&overhead_counts.untimed_calls), calls = 0;
    for (int i = 0; i < COUNTED_FUNCTIONS; i++)
        calls += pvarium_load(&call_counters.of[i].calls);
    untimed = traffic_is_profiled() ? MIN(untimed, calls) : calls;
    if (state.timed_cost == 0 || state.is_by_cycles != cycles_are_usable()) {
        state.is_by_cycles = cycles_are_usable();
        state.untimed_cost = cost_of_call(0, WORDS_OF_UNTIMED_CALL);
        state.timed_cost = cost_of_call(2, WORDS_OF_TIMED_CALL);
    }
    double nanoseconds = (double)(state.timed_work + state.thread) +
                         (double)untimed * state.untimed_cost +
                         (double)(calls - untimed) * state.timed_cost;
    /* A timer never falls, though calls are found to be untimed only later. */
    state.latest = *seconds = MAX(state.latest, nanoseconds / 1e9);
    return PVARIUM_OK;
}
