/* What a rank knows of one change of a cvar that pvarium set has asked for. */
#ifndef PVARIUM_RECORD_CHANGE_H
#define PVARIUM_RECORD_CHANGE_H

#include "common/cursor.h"

#include <stdbool.h>
#include <stdint.h>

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

/* The first refusal that a commit found on any rank. */
struct verdict {
    enum outcome outcome; /* no refusal if there is none */
    int rank;
};

/* It is settled once a commit has found that no rank has anything left to do for it. */
struct change {
    int64_t id;
    const char *name;
    bool is_local, is_settled;
    enum outcome outcome;
    struct verdict verdict;

    /* Once it is applied. */
    struct bytes effect; /* the cvar's readings before and after */
    int64_t time;        /* since 1970 */
    double seconds;      /* since MPI_Init */
};

static inline bool outcome_is_refusal(enum outcome outcome)
{
    return outcome > OUTCOME_OVERTAKEN;
}

/* Of a refusal. */
const char *outcome_reason(enum outcome outcome);

void change_put(struct buffer *buffer, const struct change *change);
struct change change_take(struct cursor *cursor);

#endif
