#include "runtime/live/inbox.h"

struct inbox inbox_prepare(struct journal *journal)
{
    return (struct inbox){.journal = journal,
                          .writer = {.services = journal->services, .work = change_make}};
}

static bool is_known(int64_t id, void *journal)
{
    return journal_knows(journal, id);
}

static void take(const struct request *request, void *context)
{
    struct journal *journal = context;
    bool needs_agreement = change_needs_agreement(request);
    journal_add(journal, request, needs_agreement);
    if (needs_agreement && !journal->services->can_meet)
        journal_record(journal, request->id, OUTCOME_FAULT_TOLERANCE, NULL);
}

void inbox_collect(struct inbox *inbox, int job)
{
    request_collect(job, (struct request_taker){is_known, take, inbox->journal});
}

/* Returns whether the writer is free. */
static bool await_writer(struct inbox *inbox, unsigned milliseconds)
{
    if (!inbox->writer.is_out)
        return true;
    json_t *result = errand_collect(&inbox->writer, milliseconds);
    if (!inbox->writer.is_out)
        journal_record(inbox->journal, inbox->being_written, change_outcome(result), result);
    json_decref(result);
    return !inbox->writer.is_out;
}

void inbox_make_local_changes(struct inbox *inbox)
{
    struct request request;
    for (unsigned patience = 0;
         await_writer(inbox, patience) && journal_next_local(inbox->journal, &request);
         patience = ERRAND_PATIENCE_MILLISECONDS) {
        inbox->being_written = request.id;
        if (journal_is_overtaken(inbox->journal, &request))
            journal_record(inbox->journal, request.id, OUTCOME_OVERTAKEN, NULL);
        else if (!errand_start(&inbox->writer, change_order(&request)))
            journal_record(inbox->journal, request.id, OUTCOME_NO_MEMORY, NULL);
    }
}
