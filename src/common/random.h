#ifndef PVARIUM_COMMON_RANDOM_H
#define PVARIUM_COMMON_RANDOM_H

#include "common/clock.h"

#include <sys/random.h>

/* For ids that must differ. It never waits, and leaves the application's generators alone. */
static inline uint64_t random_word(void)
{
    uint64_t word = clock_nanoseconds(), noise = 0;
    return getrandom(&noise, sizeof noise, GRND_NONBLOCK) > 0 ? word ^ noise : word;
}

#endif
