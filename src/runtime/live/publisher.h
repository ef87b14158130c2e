/* The thread that refreshes a rank's snapshot and looks for requests. While it runs, it owns the
 * place, the snapshot and the inbox. */
#ifndef PVARIUM_RUNTIME_LIVE_PUBLISHER_H
#define PVARIUM_RUNTIME_LIVE_PUBLISHER_H

#include "common/bell.h"
#include "runtime/live/inbox.h"
#include "runtime/live/snapshot.h"

struct publisher {
    struct place place;
    struct snapshot snapshot;
    struct inbox inbox;
    pthread_t thread;
    bool is_running;
    struct bell bell;
    _Atomic enum {
        PUBLISHER_GOES_ON,
        PUBLISHER_STOPS,
        PUBLISHER_REFRESHES_AND_STOPS
    } order;
};

/* While the thread does not run. Libraries' callbacks are not called. */
void publisher_refresh(struct publisher *publisher);

/* Likewise. Publishes what has been read, and from then on only that the rank is still there. */
void publisher_freeze(struct publisher *publisher);

bool publisher_start(struct publisher *publisher);

/* From any thread, when the journal has changed. */
void publisher_wake(struct publisher *publisher);

void publisher_stop(struct publisher *publisher);

/* Has it publish once more, but does not wait long: the caller may be a signal handler that has
 * interrupted the holder of a lock. */
void publisher_abandon(struct publisher *publisher);

#endif
