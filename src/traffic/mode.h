/* Whether calls are counted, and whether threads may make them at the same time. */
#ifndef PVARIUM_TRAFFIC_MODE_H
#define PVARIUM_TRAFFIC_MODE_H

#include "include/pvarium.h"
#include "util/symbols.h"

#include <stdbool.h>

struct traffic_mode {
    bool is_on;
    bool is_serial;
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

/* Calls `follow` now and after each change, one call at a time. */
void traffic_set_follower(void (*follow)(void));

void traffic_switch(bool is_on);

/* Whether any call may have gone uncounted. */
bool traffic_has_been_off(void);

/* Threads are assumed until MPI_Init promises otherwise, and for good once one level allows them.
 */
void traffic_note_thread_level(int level);

#endif
