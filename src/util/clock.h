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

/* Seconds since 1970, for what other processes and hosts will read. */
static inline double clock_wall_seconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_REALTIME, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

/* A deadline on that clock. */
static inline struct timespec clock_after(clockid_t clock, unsigned milliseconds)
{
    struct timespec now;
    clock_gettime(clock, &now);
    long nanoseconds = now.tv_nsec + milliseconds % 1000 * 1000000L;
    return (struct timespec){now.tv_sec + milliseconds / 1000 + nanoseconds / 1000000000,
                             nanoseconds % 1000000000};
}

static inline double clock_to_seconds(uint64_t nanoseconds)
{
    return (double)nanoseconds / 1e9;
}

#endif
