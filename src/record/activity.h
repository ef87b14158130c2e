/* Reads which calls a rank's threads are in, from this or another process. Takes no lock. */
#ifndef PVARIUM_RECORD_ACTIVITY_H
#define PVARIUM_RECORD_ACTIVITY_H

#include "common/text.h"
#include "record/record.h"

#include <stdbool.h>
#include <stdint.h>

/* A call's peer, unless it is a world rank. */
enum {
    PEER_NONE = -1,
    PEER_ANY = -2,
    PEER_OUTSIDE = -3
};

struct seen_call {
    int function;                /* the place of its pvar among those named mpi_*_calls */
    uint32_t site, request_site; /* or 0 */
    int tag;                     /* negative for any */
    uint64_t comm;
    int peer;       /* as the call has it */
    int world_peer; /* PEER_NONE also if it is not known yet */
    uint64_t mark;  /* tells it from the thread's other calls */
    uint64_t began; /* in nanoseconds, also of the last one if the thread is in none */
};

/* Returns whether that thread is in a call. */
bool activity_see(const struct record_head *head, int thread, struct cycle_scale scale,
                  struct seen_call *call);

/* The same for a loop of tests, which the thread was still in shortly before `now`. */
bool activity_see_polling(const struct record_head *head, int thread, uint64_t now,
                          struct seen_call *call);

/* The word `overlap` has the number of threads that are in calls, above the low bits of the time up
 * to which mpi_time accounts for them. Those tell apart two times that are up to 26 days apart. */
#define OVERLAP_ONE_THREAD (UINT64_C(1) << 52)
#define OVERLAP_TIME_BITS (OVERLAP_ONE_THREAD - 1)

/* 0 if another thread has been there later, after this one had read the clock. */
static inline uint64_t overlap_time_since(uint64_t word, uint64_t now)
{
    uint64_t elapsed = (now - word) & OVERLAP_TIME_BITS;
    return elapsed < OVERLAP_ONE_THREAD / 2 ? elapsed : 0;
}

/* The time in calls that mpi_time does not hold yet. `serial` is the serial call, or NULL. */
uint64_t activity_time_under_way(uint64_t overlap, const struct seen_call *serial, uint64_t now);

/* "any", "outside", or NULL for a world rank or none. */
const char *activity_word_for_peer(int world_peer);

/* A line of the pvar calls_under_way. */
void activity_print_call(const char *function, int world_peer, uint64_t nanoseconds,
                         struct text *text);

#endif
