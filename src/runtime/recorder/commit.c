#include "runtime/recorder/commit.h"

#include "common/log.h"
#include "modules/calls/counters.h"
#include "mpi/mode.h"
#include "mpi/world.h"
#include "mpit/registry/labels.h"
#include "runtime/recorder/cvar_change.h"
#include "runtime/recorder/journal.h"
#include "runtime/sync_point.h"

#include <string.h>

TEAM_CAN_SPREAD(struct request);

static struct verdict judge(struct team team, enum outcome own)
{
    int64_t first = team_least(team, outcome_is_refusal(own) ? (int64_t)team.place * OUTCOMES + own
                                                             : INT64_MAX);
    if (first == INT64_MAX)
        return (struct verdict){.outcome = OUTCOME_APPLIED};
    return (struct verdict){(enum outcome)(first % OUTCOMES), (int)(first / OUTCOMES)};
}

/* MPICH names the others' MPIR_CVAR_IBCAST_ and so on. */
static bool steers_only_blocking_calls(const char *name)
{
    return text_begins_with(name, "MPIR_CVAR_") && !text_begins_with(name, "MPIR_CVAR_I") &&
           strstr(name, "_ALGORITHM");
}

/* What may keep the ranks from changing the cvar between the same two operations, or
 * OUTCOME_PENDING. pvarium's own algorithms all block, and run only among the ranks of one job. A
 * local number is here only because it takes the application's thread. */
static enum outcome find_hazard(const struct item *cvar)
{
    if (sync_point_has_several_threads())
        return OUTCOME_THREADS;
    if (cvar->own ? provider_is_own(cvar->own->provider)
                  : cvar->scope == MPI_T_SCOPE_LOCAL && cvar->datatype != MPI_CHAR)
        return OUTCOME_PENDING;
    if (world_has_met_outsiders())
        return OUTCOME_OUTSIDERS;
    bool is_exposed = !cvar->own && !steers_only_blocking_calls(cvar->name);
    if (traffic_has_been_off() && (is_exposed || !traffic_is_serial()))
        return OUTCOME_UNCOUNTED;
    return is_exposed && counters_have_nonblocking_collectives() ? OUTCOME_NONBLOCKING
                                                                 : OUTCOME_PENDING;
}

/* This thread may be holding a lock that the library's callback takes, so its worker tries first.
 */
static enum outcome rehearse(const struct cvar_change *change)
{
    static struct cvar_change rehearsal = {.work.run = cvar_change_rehearse};
    if (!work_await(&rehearsal.work, 0))
        return OUTCOME_LOCKED;
    if (!change->worker)
        return OUTCOME_NO_MEMORY;
    cvar_change_prepare(&rehearsal, &change->request);
    work_start(&rehearsal.work, change->worker);
    return work_await(&rehearsal.work, WORK_PATIENCE_MILLISECONDS) ? rehearsal.outcome
                                                                   : OUTCOME_LOCKED;
}

static enum outcome find_obstacle(const struct cvar_change *change)
{
    const struct item *cvar = change->cvar;
    if (!cvar)
        return OUTCOME_ABSENT;
    enum outcome hazard = find_hazard(cvar);
    bool is_librarys = cvar->own && !provider_is_own(cvar->own->provider);
    return is_librarys && !outcome_is_refusal(hazard) ? rehearse(change) : hazard;
}

/* If any rank refuses, the others go back to what they had. */
static void change_together(struct team team, const struct request *request, bool is_noted)
{
    static struct cvar_change change;
    cvar_change_prepare(&change, request);
    struct verdict verdict = judge(team, is_noted ? find_obstacle(&change) : OUTCOME_NO_MEMORY);
    if (verdict.outcome == OUTCOME_APPLIED) {
        cvar_change_make(&change.work);
        verdict = judge(team, change.outcome);
        if (verdict.outcome != OUTCOME_APPLIED && change.outcome == OUTCOME_APPLIED &&
            !cvar_change_undo(&change))
            log_with_rank("%s refuses to go back to its old value, so the ranks now differ in it",
                          request->name);
    }
    journal_record(request->id, verdict.outcome, buffer_bytes(&change.effect));
    journal_settle(request->id, verdict);
}

/* Returns whether it is settled now. */
static bool settle(struct team team, const struct request *request)
{
    bool is_local = team_all_agree(team, cvar_change_is_local(request));
    bool is_noted = journal_add(request, is_local);
    if (!is_local) {
        change_together(team, request, is_noted);
        return true;
    }
    /* Each rank's own thread makes a local change, and a later commit hears how that went. */
    enum outcome outcome = journal_outcome(request->id);
    if (!team_all_agree(team, outcome != OUTCOME_PENDING))
        return false;
    journal_settle(request->id, judge(team, outcome));
    return true;
}

bool commit_changes(struct team team)
{
    bool has_settled_any = false;
    for (int64_t id = 0;;) {
        struct request request = {.id = INT64_MAX};
        journal_next_unsettled(id, &request);
        id = team_least(team, request.id);
        if (id == INT64_MAX)
            return has_settled_any;
        team_spread(team, &request, sizeof request, request.id == id);
        request.name[sizeof request.name - 1] = request.value[sizeof request.value - 1] = '\0';
        has_settled_any |= settle(team, &request);
    }
}
