/* Short intervals from the cycle counter, which costs a fraction of the monotonic clock. */
#ifndef PVARIUM_COMMON_CYCLES_H
#define PVARIUM_COMMON_CYCLES_H

#include "common/compiler.h"

#include <stdatomic.h>
#include <stdint.h>

/* Nanoseconds per 2^32 cycles. It is 0 until it has been measured, and for good where the counter
 * is not invariant. Only cycles.c writes it, once. */
extern HIDDEN _Atomic uint64_t cycles_period;

/* Begins measuring the period against the monotonic clock. Call it once. */
void cycles_prepare(void);

/* Sets the period if enough time has passed for that, so that nobody ever waits for it. `now` is
 * from clock_nanoseconds. */
void cycles_calibrate(uint64_t now);

static inline bool cycles_are_usable(void)
{
    return atomic_load_explicit(&cycles_period, memory_order_relaxed) != 0;
}

static inline uint64_t cycles_now(void)
{
#ifdef __x86_64__
    return __builtin_ia32_rdtsc();
#else
    return 0;
#endif
}

/* Turns readings of the counter into times of clock_nanoseconds, in any process. */
struct cycle_scale {
    uint64_t offset, period;
};

/* The present one. */
struct cycle_scale cycles_scale(void);

/* 0 for 0, and while there is no period. */
static inline uint64_t cycles_on_scale(struct cycle_scale scale, uint64_t cycles)
{
    return scale.period == 0 || cycles == 0
               ? 0
               : scale.offset + (uint64_t)((unsigned __int128)cycles * scale.period >> 32);
}

/* A reading of the counter, as clock_nanoseconds would have been then. */
uint64_t cycles_to_clock(uint64_t cycles);

/* The nanoseconds of a difference. After a move to a core whose counter is slightly behind it may
 * be negative, which the first turns into CYCLES_NEGATIVE or more, and the second into 0. */
#define CYCLES_NEGATIVE (UINT64_C(1) << 56)

static inline uint64_t cycles_scaled(uint64_t cycles)
{
    /* It is set for good by now, and a plain load takes no instruction of its own. */
    return (uint64_t)((unsigned __int128)cycles * *(const uint64_t *)&cycles_period >> 32);
}

/* For less than 4 s. */
static inline uint64_t cycles_of_nanoseconds(uint64_t nanoseconds)
{
    return (nanoseconds << 32) / cycles_period;
}

static inline uint64_t cycles_to_nanoseconds(uint64_t cycles)
{
    return (int64_t)cycles > 0 ? cycles_scaled(cycles) : 0;
}

#endif
