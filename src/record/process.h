/* Tells whether the process that keeps a record still exists, where that can be seen. */
#ifndef PVARIUM_RECORD_PROCESS_H
#define PVARIUM_RECORD_PROCESS_H

#include <stdbool.h>
#include <stdint.h>

enum {
    /* On another host or in another namespace, a rank counts as dead after so long without a
     * heartbeat. */
    SECONDS_UNTIL_DEAD = 10
};

struct process {
    int64_t pid;
    int64_t start;  /* tells it from a later one with the same pid */
    uint64_t space; /* equal where pids and the monotonic clock mean the same, or 0 if unknown */
};

/* Of this process. It opens files. */
struct process process_identity(void);

/* `own` is the process that asks. */
bool process_is_near(const struct process *process, const struct process *own);

/* `age` is that of its heartbeat, in seconds. */
bool process_is_alive(const struct process *process, const struct process *own, double age);

#endif
