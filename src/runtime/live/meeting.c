#include "runtime/live/meeting.h"

#include "common/log.h"
#include "mpit/client/reading.h"
#include "mpit/client/writing.h"
#include "mpit/registry/labels.h"
#include "runtime/live/vote.h"

#include <stdlib.h>

VOTE_CAN_SPREAD(struct request);

struct meeting meeting_prepare(struct journal *journal, int rank)
{
    return (struct meeting){
        journal, rank, {.services = journal->services, .work = change_rehearse}};
}

static struct verdict judge(const struct meeting *meeting, enum outcome own)
{
    int64_t first =
        vote_least(meeting->journal->services,
                   outcome_is_refusal(own) ? (int64_t)meeting->rank * OUTCOMES + own : INT64_MAX);
    if (first == INT64_MAX)
        return (struct verdict){.outcome = OUTCOME_APPLIED};
    return (struct verdict){(enum outcome)(first % OUTCOMES), (int)(first / OUTCOMES)};
}

/* This thread may be holding a lock that the library's callback takes. So another thread first
 * writes the present value, which does no harm however late it gets through. */
static enum outcome rehearse(struct meeting *meeting, const struct request *request)
{
    json_decref(errand_collect(&meeting->rehearsal, 0));
    json_t *result = errand_start(&meeting->rehearsal, change_order(request))
                         ? errand_collect(&meeting->rehearsal, ERRAND_PATIENCE_MILLISECONDS)
                         : NULL;
    enum outcome outcome = result ? change_outcome(result) : OUTCOME_LOCKED;
    json_decref(result);
    return outcome;
}

static enum outcome find_obstacle(struct meeting *meeting, const struct request *request)
{
    struct variable cvar;
    if (!catalog_find_cvar(request->name, &cvar))
        return OUTCOME_ABSENT;
    enum outcome obstacle = change_obstacle(&cvar, meeting->journal->services->hazards());
    bool is_librarys = !provider_is_own(cvar.provider) && !provider_is_pmpi(cvar.provider);
    variable_clear(&cvar);
    return is_librarys && !outcome_is_refusal(obstacle) ? rehearse(meeting, request) : obstacle;
}

/* If any rank refuses, the others go back to what they had. */
static struct verdict change_together(struct meeting *meeting, const struct request *request)
{
    void *previous = raw_value_of_cvar(request->name);
    json_t *order = previous ? change_order(request) : NULL;
    json_t *result = order ? change_make(order) : NULL;
    struct verdict verdict = judge(meeting, change_outcome(result));
    if (verdict.outcome == OUTCOME_APPLIED)
        journal_record(meeting->journal, request->id, OUTCOME_APPLIED, result);
    else if (order && (!result || change_outcome(result) == OUTCOME_APPLIED) &&
             writing_of_raw_value(request->name, previous) != MPI_SUCCESS)
        log_with_rank("%s refuses to go back to its old value, so the ranks now differ in it",
                      request->name);
    json_decref(result);
    json_decref(order);
    free(previous);
    return verdict;
}

/* Returns whether it is settled now. */
static bool settle(struct meeting *meeting, const struct request *request)
{
    struct journal *journal = meeting->journal;
    bool needs_agreement = vote_any(journal->services, change_needs_agreement(request));
    bool is_noted = journal_add(journal, request, needs_agreement);
    if (needs_agreement) {
        struct verdict verdict =
            judge(meeting, is_noted ? find_obstacle(meeting, request) : OUTCOME_NO_MEMORY);
        if (verdict.outcome == OUTCOME_APPLIED)
            verdict = change_together(meeting, request);
        if (verdict.outcome != OUTCOME_APPLIED)
            journal_record(journal, request->id, verdict.outcome, NULL);
        journal_settle(journal, request->id, verdict);
        return true;
    }
    /* Each rank's own thread makes a local change, and a later meeting hears how that went. */
    enum outcome outcome = journal_outcome(journal, request->id);
    if (vote_any(journal->services, outcome == OUTCOME_PENDING))
        return false;
    journal_settle(journal, request->id, judge(meeting, outcome));
    return true;
}

bool meeting_hold(struct meeting *meeting)
{
    const struct provider_services *services = meeting->journal->services;
    bool has_settled_any = false;
    for (int64_t id = 0;;) {
        struct request request = {.id = INT64_MAX};
        journal_next_unsettled(meeting->journal, id, &request);
        id = vote_least(services, request.id);
        if (id == INT64_MAX)
            return has_settled_any;
        vote_spread(services, &request, sizeof request, request.id == id);
        request.name[sizeof request.name - 1] = request.value[sizeof request.value - 1] = '\0';
        has_settled_any |= settle(meeting, &request);
    }
}
