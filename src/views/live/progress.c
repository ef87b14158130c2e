#include "views/live/progress.h"

#include "common/json_values.h"

#include <sys/param.h>

/* A new reference to the entries of the rank's journal, or NULL. */
static json_t *read_journal(struct live_job *job, const struct live_rank *rank)
{
    json_t *documents = live_job_read_cvars(job, rank, 1);
    json_t *journal = json_incref(json_object_get(json_array_get(documents, 0), "changes"));
    json_decref(documents);
    return journal;
}

static const json_t *find_entry(const json_t *journal, int64_t id)
{
    size_t index;
    const json_t *entry;
    json_array_foreach(journal, index, entry)
        if (json_integer_at(entry, "id") == id)
            return entry;
    return NULL;
}

static void note_refusal(struct progress *progress, int rank, const char *reason)
{
    progress->refusing_rank = rank;
    text_append(&TEXT_IN(progress->reason), "%s", reason);
}

static void count_entry(struct progress *progress, const json_t *entry, int rank)
{
    const char *state = json_string_at(entry, "state");
    const json_t *refusal = json_object_get(entry, "refusal");
    progress->applied += strcmp(state, "applied") == 0;
    progress->overtaken += strcmp(state, "overtaken") == 0;
    progress->refused += strcmp(state, "refused") == 0;
    if (refusal)
        note_refusal(progress, (int)json_integer_at(refusal, "rank"),
                     json_string_at(refusal, "reason"));
    else if (!progress->reason[0] && strcmp(state, "refused") == 0)
        note_refusal(progress, rank, json_string_at(entry, "reason"));
}

struct progress progress_of(struct live_job *job, int64_t id)
{
    struct progress progress = {0};
    bool is_local = false;
    int alive = 0, knowing = 0, settled = 0;
    for (const struct live_rank *rank = job->ranks; rank < job->ranks + job->count; rank++) {
        json_t *journal = read_journal(job, rank);
        const json_t *entry = find_entry(journal, id);
        count_entry(&progress, entry, rank->rank);
        alive += rank->is_alive;
        knowing += entry && rank->is_alive;
        settled += json_is_true_at(entry, "settled");
        is_local |= json_is_true_at(entry, "local");
        json_decref(journal);
    }
    progress.is_known_to_all = alive > 0 && knowing == alive;
    progress.may_be_more = job->count < job->size && is_local;
    progress.is_settled = settled > 0;
    progress.is_final =
        job->count > 0 && (settled == job->count ||
                           progress.applied + progress.overtaken + progress.refused == job->size);
    return progress;
}

struct history progress_history(struct live_job *job)
{
    json_t *journal = job->count > 0 ? read_journal(job, &job->ranks[0]) : NULL;
    size_t count = json_array_size(journal);
    int64_t last_id = json_integer_at(json_array_get(journal, count - 1), "id");
    json_decref(journal);
    return (struct history){count, MAX(last_id, 0)};
}
