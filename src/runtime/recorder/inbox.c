#include "runtime/recorder/inbox.h"

#include "runtime/recorder/cvar_change.h"
#include "runtime/recorder/journal.h"

static struct {
    int next_request;
    struct cvar_change change;
    bool is_changing;
} inbox;

void inbox_collect(const char *job_path, bool is_new, bool has_commits)
{
    if (is_new)
        inbox.next_request = 0;
    struct request request;
    while (request_read_next(job_path, &inbox.next_request, &request)) {
        bool is_local = cvar_change_is_local(&request);
        journal_add(&request, is_local);
        if (!is_local && !has_commits)
            journal_record(request.id, OUTCOME_FAULT_TOLERANCE, (struct bytes){0});
    }
}

/* Returns whether the next may begin. */
static bool await_change(unsigned milliseconds)
{
    if (inbox.is_changing && work_await(&inbox.change.work, milliseconds)) {
        journal_record(inbox.change.request.id, inbox.change.outcome,
                       buffer_bytes(&inbox.change.effect));
        inbox.is_changing = false;
    }
    return !inbox.is_changing;
}

void inbox_make_local_changes(void)
{
    struct cvar_change *change = &inbox.change;
    struct request request;
    for (unsigned patience = 0; await_change(patience) && journal_next_local(&request);
         patience = WORK_PATIENCE_MILLISECONDS) {
        if (journal_is_overtaken(&request)) {
            journal_record(request.id, OUTCOME_OVERTAKEN, (struct bytes){0});
            continue;
        }
        cvar_change_prepare(change, &request);
        change->work.run = cvar_change_make;
        inbox.is_changing = true;
        if (change->worker)
            work_start(&change->work, change->worker);
        else
            cvar_change_make(&change->work);
    }
}
