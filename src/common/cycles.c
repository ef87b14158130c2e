#include "common/cycles.h"

#include "common/clock.h"

#ifdef __x86_64__
#include <cpuid.h>
#endif

enum {
    /* Each end is good to some 50 ns, so the period is to about 10 parts in a million. */
    LEAST_BASELINE_NANOSECONDS = 10000000
};

struct instant {
    uint64_t cycles, nanoseconds;
};

_Atomic uint64_t cycles_period;

static struct instant anchor;
static atomic_bool awaits_calibration;

static bool is_invariant(void)
{
#ifdef __x86_64__
    const unsigned power_management_leaf = 0x80000007, invariant_tsc = 1 << 8;
    unsigned unused, features;
    return __get_cpuid(power_management_leaf, &unused, &unused, &unused, &features) &&
           features & invariant_tsc;
#else
    return false;
#endif
}

/* The tightest of a few tries, in case the thread is preempted in one. */
static struct instant read_both_clocks(void)
{
    struct instant best = {0};
    uint64_t narrowest = UINT64_MAX;
    for (int try = 0; try < 4; try++) {
        uint64_t before = cycles_now(), nanoseconds = clock_nanoseconds();
        uint64_t width = cycles_now() - before;
        if (width < narrowest) {
            narrowest = width;
            best = (struct instant){before + width / 2, nanoseconds};
        }
    }
    return best;
}

void cycles_prepare(void)
{
    if (!is_invariant())
        return;
    anchor = read_both_clocks();
    awaits_calibration = true;
}

void cycles_calibrate(uint64_t now)
{
    if (!awaits_calibration || now < anchor.nanoseconds + LEAST_BASELINE_NANOSECONDS ||
        !atomic_exchange(&awaits_calibration, false))
        return;
    struct instant end = read_both_clocks();
    if (end.cycles > anchor.cycles)
        cycles_period = (uint64_t)(0x1p32 * (double)(end.nanoseconds - anchor.nanoseconds) /
                                   (double)(end.cycles - anchor.cycles));
}

uint64_t cycles_to_clock(uint64_t cycles)
{
    return anchor.nanoseconds +
           (uint64_t)((unsigned __int128)(cycles - anchor.cycles) * cycles_period >> 32);
}

struct cycle_scale cycles_scale(void)
{
    struct instant now = read_both_clocks();
    struct cycle_scale scale = {.period = cycles_period};
    scale.offset = now.nanoseconds - cycles_on_scale(scale, now.cycles);
    return scale;
}
