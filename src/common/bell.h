/* Wakes a thread that waits with a time limit. Unlike sem_timedwait, it is not held up when the
 * system's clock is set back; glibc has sem_clockwait only from 2.30 on. */
#ifndef PVARIUM_COMMON_BELL_H
#define PVARIUM_COMMON_BELL_H

#include <stdbool.h>

/* Zeroed is silent. */
struct bell {
    _Atomic int has_rung;
};

/* Safe in a signal handler. */
void bell_ring(struct bell *bell);

/* For one thread. A signal may end it early. Returns whether it has rung since the last wait. */
bool bell_wait(struct bell *bell, unsigned milliseconds);

#endif
