#include "views/live/condition.h"

#include "common/json_values.h"

/* Three missed snapshots. */
static const double seconds_until_silent = 3.5;

const json_t *condition_longest_call(const struct live_rank *rank)
{
    const json_t *longest = NULL, *call;
    size_t index;
    json_array_foreach(json_object_get(rank->head, "calls"), index, call)
        if (!longest || json_number_at(call, "seconds") > json_number_at(longest, "seconds"))
            longest = call;
    return longest;
}

static enum condition judge_alone(const struct live_rank *rank, double patience)
{
    if (!rank->is_alive)
        return CONDITION_DEAD;
    if (rank->age > seconds_until_silent)
        return CONDITION_SILENT;
    const json_t *call = condition_longest_call(rank);
    if (call)
        return json_number_at(call, "seconds") >= patience ? CONDITION_STUCK : CONDITION_FINE;
    bool is_away = json_is_true_at(rank->head, "counting") &&
                   json_number_at(json_object_get(rank->head, "pulse"), "idle_seconds") >= patience;
    return is_away ? CONDITION_AWAY : CONDITION_FINE;
}

void condition_judge(const struct live_job *job, double patience, enum condition *conditions)
{
    bool is_any_stuck = false;
    for (int i = 0; i < job->count; i++) {
        conditions[i] = judge_alone(&job->ranks[i], patience);
        is_any_stuck |= conditions[i] == CONDITION_STUCK;
    }
    for (int i = 0; !is_any_stuck && i < job->count; i++)
        if (conditions[i] == CONDITION_AWAY)
            conditions[i] = CONDITION_FINE;
}

const char *condition_name(enum condition condition)
{
    static const char *const names[] = {[CONDITION_FINE] = "ok",
                                        [CONDITION_STUCK] = "STUCK",
                                        [CONDITION_AWAY] = "AWAY",
                                        [CONDITION_SILENT] = "SILENT",
                                        [CONDITION_DEAD] = "DEAD"};
    return names[condition];
}
