/* Whether calls are counted, whether threads may make them at the same time, and whether anything
 * may want more of them than a count. */
#ifndef PVARIUM_MPI_MODE_H
#define PVARIUM_MPI_MODE_H

#include "common/compiler.h"
#include "include/pvarium.h"

#include <stdbool.h>

struct traffic_mode {
    bool is_on;
    bool is_serial;
    bool is_watched;
    bool is_profiled;
    bool times_all;
};

/* Written by mode.c alone. */
extern HIDDEN struct traffic_mode traffic_mode;

static inline bool traffic_is_on(void)
{
    return pvarium_load(&traffic_mode.is_on);
}

static inline bool traffic_is_serial(void)
{
    return pvarium_load(&traffic_mode.is_serial);
}

static inline bool traffic_is_watched(void)
{
    return pvarium_load(&traffic_mode.is_watched);
}

static inline bool traffic_is_profiled(void)
{
    return __atomic_load_n(&traffic_mode.is_profiled, __ATOMIC_ACQUIRE);
}

/* Whether a sample may stand for the times of short and frequent calls. */
static inline bool traffic_is_sampled(void)
{
    return !pvarium_load(&traffic_mode.times_all);
}

/* Calls `follow` now and after each change, one call at a time. */
void traffic_set_follower(void (*follow)(void));

void traffic_switch(bool is_on);

/* Before a timer may be started, or sync points. It is for good, since signal handlers start and
 * stop timers, and must not wait for the routes. */
void traffic_watch(void);

/* From now on every call is timed, and counted by its site. Returns whether there is memory for it.
 */
bool traffic_profile(void);

/* Ends sampling, for good. */
void traffic_time_all(void);

/* Before a handle on a timer is made. A tool's timer must hold every call, so this ends sampling
 * unless the thread has set the flag, as the recorder does for its own. */
void traffic_note_timer(void);
extern HIDDEN _Thread_local bool traffic_timer_takes_samples;

/* Whether any call may have gone uncounted. */
bool traffic_has_been_off(void);

/* Threads are assumed until MPI_Init promises otherwise, and for good once one level allows them.
 */
void traffic_note_thread_level(int level);

#endif
