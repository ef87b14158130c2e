/* Tells whether the process that wrote a snapshot still exists, where that can be seen. */
#ifndef PVARIUM_RECORD_PROCESS_H
#define PVARIUM_RECORD_PROCESS_H

#include <jansson.h>
#include <stdbool.h>

enum {
    /* On another host or in another namespace, a rank counts as dead after so long without a
     * snapshot. */
    SECONDS_UNTIL_DEAD = 10
};

/* Of this process. A new reference. */
json_t *process_identity(void);

/* `own` is the identity of the process that asks, and `age` that of the snapshot. */
bool process_is_alive(const json_t *identity, const json_t *own, double age);

#endif
