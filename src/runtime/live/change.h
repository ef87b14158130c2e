/* One requested change of a cvar, on this rank. */
#ifndef PVARIUM_RUNTIME_LIVE_CHANGE_H
#define PVARIUM_RUNTIME_LIVE_CHANGE_H

#include "mpit/client/catalog.h"
#include "record/request.h"

enum outcome {
    OUTCOME_PENDING,
    OUTCOME_APPLIED,
    OUTCOME_OVERTAKEN,
    /* The rest are refusals. */
    OUTCOME_ABSENT,
    OUTCOME_INVALID,
    OUTCOME_NOT_NOW,
    OUTCOME_NEVER,
    OUTCOME_NO_MEMORY,
    OUTCOME_LOCKED,
    OUTCOME_THREADS,
    OUTCOME_NONBLOCKING,
    OUTCOME_UNCOUNTED,
    OUTCOME_OUTSIDERS,
    OUTCOME_FAULT_TOLERANCE,
    OUTCOMES
};

static inline bool outcome_is_refusal(enum outcome outcome)
{
    return outcome > OUTCOME_OVERTAKEN;
}

/* Of a refusal. */
const char *outcome_reason(enum outcome outcome);

/* Whether it is made in a meeting. False if there is no such cvar. */
bool change_needs_agreement(const struct request *request);

/* Why the ranks cannot safely change the cvar together, given these hazards, or OUTCOME_PENDING. */
enum outcome change_obstacle(const struct variable *cvar, unsigned hazards);

/* Work for errands, on the result of change_order. The first writes the value, and gives "outcome",
 * "value" and "previous". The second writes back what the cvar holds, and gives "outcome". */
json_t *change_order(const struct request *request);
json_t *change_make(const json_t *order);
json_t *change_rehearse(const json_t *order);

/* `result` may be NULL, for lack of memory. */
enum outcome change_outcome(const json_t *result);

#endif
