#ifndef PVARIUM_COMMON_CLOCK_H
#define PVARIUM_COMMON_CLOCK_H

#include <stdint.h>
#include <time.h>

/* Monotonic, and unlike MPI_Wtime usable before MPI_Init. */
static inline uint64_t clock_nanoseconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (uint64_t)now.tv_sec * 1000000000U + (uint64_t)now.tv_nsec;
}

static inline uint64_t clock_milliseconds(void)
{
    return clock_nanoseconds() / 1000000;
}

static inline double clock_seconds_of(struct timespec time)
{
    return (double)time.tv_sec + (double)time.tv_nsec / 1e9;
}

/* Seconds since 1970, for what other processes and hosts will read. */
static inline double clock_wall_seconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_REALTIME, &now);
    return clock_seconds_of(now);
}

enum {
    CLOCK_STAMP_SIZE = sizeof "20260131T120041Z"
};

/* For the name of a file. */
static inline void clock_stamp(time_t time, char stamp[CLOCK_STAMP_SIZE])
{
    struct tm utc;
    if (!gmtime_r(&time, &utc) || strftime(stamp, CLOCK_STAMP_SIZE, "%Y%m%dT%H%M%SZ", &utc) == 0)
        stamp[0] = '\0';
}

static inline double clock_to_seconds(uint64_t nanoseconds)
{
    return (double)nanoseconds / 1e9;
}

#endif
