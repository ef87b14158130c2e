#ifndef PVARIUM_UTIL_CLOCK_H
#define PVARIUM_UTIL_CLOCK_H

#include <stdint.h>
#include <time.h>

/* Monotonic, and unlike MPI_Wtime usable before MPI_Init. */
static inline uint64_t clock_nanoseconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (uint64_t)now.tv_sec * 1000000000U + (uint64_t)now.tv_nsec;
}

static inline double clock_to_seconds(uint64_t nanoseconds)
{
    return (double)nanoseconds / 1e9;
}

#endif
