#include "views/live/condition.h"

/* Several missed heartbeats. */
static const double seconds_until_silent = 3.5;

static enum condition judge_alone(const struct rank_values *rank, double patience)
{
    if (!rank->is_alive)
        return CONDITION_DEAD;
    if (rank->age > seconds_until_silent)
        return CONDITION_SILENT;
    if (rank->call_count > 0)
        return rank_values_longest_call(rank).seconds >= patience ? CONDITION_STUCK
                                                                  : CONDITION_FINE;
    return rank->is_counting && rank->idle_seconds >= patience ? CONDITION_AWAY : CONDITION_FINE;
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
