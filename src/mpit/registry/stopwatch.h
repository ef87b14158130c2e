/* Storage for a built-in timer on a hot path. Its owner adds to one total while any handle is
 * started, and handles keep baselines. That is far cheaper than a pvarium_timer, whose every
 * interval visits every handle. In return, an interval under way when a handle starts may count for
 * it in full. */
#ifndef PVARIUM_MPIT_REGISTRY_STOPWATCH_H
#define PVARIUM_MPIT_REGISTRY_STOPWATCH_H

#include "include/pvarium.h"

/* Far from the codes of pvarium.h, which may grow. */
enum {
    STOPWATCH_TYPE = 31
};

struct stopwatch {
    uint64_t nanoseconds;
    struct pvarium_watch_ watch;
};

/* `prepare` may be NULL. It gives the length, which is asked before each handle is made. */
#define STOPWATCH_PVAR(options, name, stopwatch, prepare, description)                             \
    PVARIUM_PVAR_(                                                                                 \
        PVARIUM_TIMER | (options), name, description, NULL, NULL, NULL,                            \
        {.type = STOPWATCH_TYPE, .count = 1, .storage = (stopwatch), .length = (prepare)})

/* The number of started handles. */
static inline unsigned stopwatch_watchers(const struct stopwatch *stopwatch)
{
    return pvarium_load(&stopwatch->watch.watchers);
}

/* Out of line, so that code which is not timed stays small. */
__attribute__((cold)) uint64_t stopwatch_read_clock(void);
__attribute__((cold)) void stopwatch_add_since(struct stopwatch *stopwatch, uint64_t began);

/* Around an interval, in any thread. The second takes the first's result. */
static inline uint64_t stopwatch_begin(const struct stopwatch *stopwatch)
{
    return stopwatch_watchers(stopwatch) > 0 ? stopwatch_read_clock() : 0;
}

static inline void stopwatch_end(struct stopwatch *stopwatch, uint64_t began)
{
    if (began != 0)
        stopwatch_add_since(stopwatch, began);
}

#endif
