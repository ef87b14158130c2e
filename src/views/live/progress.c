#include "views/live/progress.h"

#include <sys/param.h>

/* Its id is 0 if the rank does not know of it. */
static struct change find_change(const struct rank_values *rank, int64_t id)
{
    for (struct cursor changes = cursor_over(rank->changes); cursor_has_more(&changes);) {
        struct change change = change_take(&changes);
        if (change.id == id)
            return change;
    }
    return (struct change){0};
}

static void count_change(struct progress *progress, struct change change, int rank)
{
    progress->applied += change.outcome == OUTCOME_APPLIED;
    progress->overtaken += change.outcome == OUTCOME_OVERTAKEN;
    progress->refused += outcome_is_refusal(change.outcome);
    if (outcome_is_refusal(change.verdict.outcome))
        progress->refusal = change.verdict;
    else if (!outcome_is_refusal(progress->refusal.outcome) && outcome_is_refusal(change.outcome))
        progress->refusal = (struct verdict){change.outcome, rank};
}

struct progress progress_of(const struct live_job *job, int64_t id)
{
    struct progress progress = {0};
    bool is_local = false;
    int settled = 0;
    for (int i = 0; i < job->count; i++) {
        struct change change = find_change(&job->ranks[i], id);
        count_change(&progress, change, job->ranks[i].rank);
        settled += change.is_settled;
        is_local |= change.is_local;
    }
    progress.may_be_more = job->count < job->facts.ranks && is_local;
    progress.is_settled = settled > 0;
    progress.is_final =
        job->count > 0 &&
        (settled == job->count ||
         progress.applied + progress.overtaken + progress.refused == job->facts.ranks);
    return progress;
}

struct history progress_history(const struct live_job *job)
{
    struct history history = {0};
    for (struct cursor changes = cursor_over(job->ranks->changes); cursor_has_more(&changes);
         history.count++) {
        int64_t id = change_take(&changes).id;
        history.last_id = MAX(history.last_id, id);
    }
    return history;
}
