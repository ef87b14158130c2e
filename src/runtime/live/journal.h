/* The changes that this rank knows of, and what has become of each. Thread-safe. A change is
 * settled once a meeting has found that no rank has anything left to do for it. */
#ifndef PVARIUM_RUNTIME_LIVE_JOURNAL_H
#define PVARIUM_RUNTIME_LIVE_JOURNAL_H

#include "runtime/live/change.h"
#include "runtime/live_interface.h"

#include <pthread.h>
#include <stdatomic.h>

struct journal {
    const struct provider_services *services;
    uint64_t started_nanoseconds;
    _Atomic unsigned version; /* grows with each alteration */
    pthread_mutex_t lock;
    struct journal_entry *entries; /* by id */
    int count;
};

/* The first refusal that a meeting found. */
struct verdict {
    enum outcome outcome; /* OUTCOME_APPLIED if there is none */
    int rank;
};

bool journal_knows(struct journal *journal, int64_t id);

/* Does nothing if it is known. Returns false when out of memory. */
bool journal_add(struct journal *journal, const struct request *request, bool needs_agreement);

/* The earliest that is unsettled and later than `after`, or the earliest pending local one. */
bool journal_next_unsettled(struct journal *journal, int64_t after, struct request *request);
bool journal_next_local(struct journal *journal, struct request *request);

/* Whether a later change of the same cvar has taken effect here. */
bool journal_is_overtaken(struct journal *journal, const struct request *request);

/* `result` is from change_make, or NULL. */
void journal_record(struct journal *journal, int64_t id, enum outcome outcome,
                    const json_t *result);
enum outcome journal_outcome(struct journal *journal, int64_t id);
void journal_settle(struct journal *journal, int64_t id, struct verdict verdict);

/* An array with an object for each. */
json_t *journal_to_json(struct journal *journal);

void journal_clear(struct journal *journal);

#endif
