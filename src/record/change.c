#include "record/change.h"

#include <math.h>

const char *outcome_reason(enum outcome outcome)
{
    static const char *const reasons[OUTCOMES] = {
        [OUTCOME_ABSENT] = "it has no such cvar",
        [OUTCOME_INVALID] = "the cvar's provider does not take that value",
        [OUTCOME_NOT_NOW] = "the cvar's provider does not allow that at present",
        [OUTCOME_NEVER] = "the cvar's provider allows no change any more",
        [OUTCOME_NO_MEMORY] = "it is out of memory",
        [OUTCOME_LOCKED] = "the library's callback blocks while the ranks are in their collective",
        [OUTCOME_THREADS] = "several threads make collective, one-sided or file calls, so the "
                            "ranks may be in different collectives",
        [OUTCOME_NONBLOCKING] = "the program uses nonblocking or persistent collectives, which "
                                "some ranks may have started and others not",
        [OUTCOME_UNCOUNTED] = "PVARIUM_TRAFFIC has been off, so collectives may have gone unseen",
        [OUTCOME_OUTSIDERS] = "the job has spawned or connected processes, which would keep the "
                              "old value",
        [OUTCOME_FAULT_TOLERANCE] =
            "the job tolerates faults or has ranks without pvarium, so they cannot agree safely"};
    return reasons[outcome];
}

void change_put(struct buffer *buffer, const struct change *change)
{
    buffer_put_number(buffer, (uint64_t)change->id);
    buffer_put_string(buffer, change->name);
    buffer_put_number(buffer, change->is_local);
    buffer_put_number(buffer, change->is_settled);
    buffer_put_number(buffer, change->outcome);
    buffer_put_number(buffer, change->verdict.outcome);
    buffer_put_int(buffer, change->verdict.rank);
    buffer_put_bytes(buffer, change->effect);
    buffer_put_number(buffer, (uint64_t)change->time);
    buffer_put_double(buffer, change->seconds);
}

struct change change_take(struct cursor *cursor)
{
    struct change change;
    change.id = (int64_t)cursor_number(cursor);
    change.name = cursor_string(cursor);
    change.is_local = cursor_number(cursor);
    change.is_settled = cursor_number(cursor);
    change.outcome = (enum outcome)cursor_below(cursor, OUTCOMES);
    change.verdict.outcome = (enum outcome)cursor_below(cursor, OUTCOMES);
    change.verdict.rank = cursor_int(cursor);
    change.effect = cursor_bytes(cursor);
    change.time = (int64_t)cursor_number(cursor);
    change.seconds = cursor_double(cursor);
    cursor_require(cursor, change.seconds >= 0 && isfinite(change.seconds));
    return change;
}
