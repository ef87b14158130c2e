/* Takes the requests that this rank can see, and makes the changes that are its own affair. */
#ifndef PVARIUM_RUNTIME_LIVE_INBOX_H
#define PVARIUM_RUNTIME_LIVE_INBOX_H

#include "runtime/live/errand.h"
#include "runtime/live/journal.h"

struct inbox {
    struct journal *journal;
    struct errand writer;
    int64_t being_written; /* the id of the writer's change */
};

struct inbox inbox_prepare(struct journal *journal);

/* `job` is the job's directory. */
void inbox_collect(struct inbox *inbox, int job);

/* In the order of their ids, so one whose callback blocks holds up the later ones. */
void inbox_make_local_changes(struct inbox *inbox);

#endif
