/* Where changes travel between hosts, and where those that need agreement take effect. */
#ifndef PVARIUM_RUNTIME_LIVE_MEETING_H
#define PVARIUM_RUNTIME_LIVE_MEETING_H

#include "runtime/live/errand.h"
#include "runtime/live/journal.h"

struct meeting {
    struct journal *journal;
    int rank;
    struct errand rehearsal;
};

struct meeting meeting_prepare(struct journal *journal, int rank);

/* Collective. Every branch rests on a vote, so no rank's trouble leaves another waiting.
 * Returns whether any change was settled. */
bool meeting_hold(struct meeting *meeting);

#endif
