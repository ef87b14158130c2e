/* The changes of cvars that this rank knows of, and what has become of each. Thread-safe, and it
 * uses no heap. While one is not settled, the rank asks for a commit. */
#ifndef PVARIUM_RUNTIME_RECORDER_JOURNAL_H
#define PVARIUM_RUNTIME_RECORDER_JOURNAL_H

#include "record/change.h"
#include "record/request.h"

#include <stdbool.h>
#include <stdint.h>

/* It grows with each alteration. */
unsigned journal_version(void);

/* Does nothing if it is known. Returns false when out of memory. */
bool journal_add(const struct request *request, bool is_local);

/* The earliest that is unsettled and later than `after`, or the earliest pending local one. */
bool journal_next_unsettled(int64_t after, struct request *request);
bool journal_next_local(struct request *request);

/* Whether a later change of the same cvar has taken effect here. */
bool journal_is_overtaken(const struct request *request);

/* `effect` matters for OUTCOME_APPLIED. */
void journal_record(int64_t id, enum outcome outcome, struct bytes effect);
enum outcome journal_outcome(int64_t id);
void journal_settle(int64_t id, struct verdict verdict);

void journal_put(struct buffer *buffer);

#endif
