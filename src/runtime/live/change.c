#include "runtime/live/change.h"

#include "common/json_values.h"
#include "mpit/client/reading.h"
#include "mpit/client/writing.h"
#include "mpit/registry/labels.h"
#include "runtime/live_interface.h"

#include <stdlib.h>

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
        [OUTCOME_FAULT_TOLERANCE] = "the job tolerates faults, so its ranks cannot agree safely"};
    return reasons[outcome];
}

bool change_needs_agreement(const struct request *request)
{
    struct variable cvar;
    if (!catalog_find_cvar(request->name, &cvar))
        return false;
    /* The host frees the old string, which its own thread may be reading. */
    bool is_hosts_string =
        provider_is_pmpi(cvar.provider) && cvar.type && cvar.type->form == FORM_STRING;
    bool needs_agreement = cvar.scope != MPI_T_SCOPE_LOCAL || is_hosts_string;
    variable_clear(&cvar);
    return needs_agreement;
}

/* MPICH names the others' MPIR_CVAR_IBCAST_ and so on. */
static bool steers_only_blocking_calls(const char *name)
{
    return text_begins_with(name, "MPIR_CVAR_") && !text_begins_with(name, "MPIR_CVAR_I") &&
           strstr(name, "_ALGORITHM");
}

/* pvarium's own algorithms all block, and run only among the ranks of one job. */
enum outcome change_obstacle(const struct variable *cvar, unsigned hazards)
{
    if (hazards & HAZARD_THREADS)
        return OUTCOME_THREADS;
    if (provider_is_own(cvar->provider))
        return OUTCOME_PENDING;
    if (hazards & HAZARD_OUTSIDERS)
        return OUTCOME_OUTSIDERS;
    bool is_exposed = provider_is_pmpi(cvar->provider) && !steers_only_blocking_calls(cvar->name);
    if (hazards & HAZARD_UNCOUNTED && (is_exposed || hazards & HAZARD_CONCURRENT))
        return OUTCOME_UNCOUNTED;
    return is_exposed && hazards & HAZARD_NONBLOCKING ? OUTCOME_NONBLOCKING : OUTCOME_PENDING;
}

static int outcome_of_code(int code)
{
    if (code == MPI_SUCCESS)
        return OUTCOME_APPLIED;
    if (code == MPI_T_ERR_INVALID_INDEX || code == MPI_T_ERR_INVALID_HANDLE)
        return OUTCOME_ABSENT;
    if (code == MPI_T_ERR_CVAR_SET_NOT_NOW)
        return OUTCOME_NOT_NOW;
    if (code == MPI_T_ERR_CVAR_SET_NEVER)
        return OUTCOME_NEVER;
    return code == MPI_T_ERR_MEMORY ? OUTCOME_NO_MEMORY : OUTCOME_INVALID;
}

json_t *change_order(const struct request *request)
{
    return json_pack("{s:s, s:s}", "name", request->name, "value", request->value);
}

json_t *change_make(const json_t *order)
{
    struct variable cvar;
    if (!catalog_find_cvar(json_string_at(order, "name"), &cvar))
        return json_pack("{s:i}", "outcome", OUTCOME_ABSENT);
    json_t *before = reading_of_cvar(&cvar);
    int code = writing_of_text(&cvar, json_string_at(order, "value"));
    json_t *after = reading_of_cvar(&cvar);
    json_t *result =
        json_pack("{s:i, s:O?, s:O?}", "outcome", outcome_of_code(code), "value",
                  json_object_get(after, "value"), "previous", json_object_get(before, "value"));
    json_decref(before);
    json_decref(after);
    variable_clear(&cvar);
    return result;
}

json_t *change_rehearse(const json_t *order)
{
    const char *name = json_string_at(order, "name");
    void *value = raw_value_of_cvar(name);
    int code = writing_of_raw_value(name, value);
    free(value);
    return json_pack("{s:i}", "outcome", outcome_of_code(code));
}

enum outcome change_outcome(const json_t *result)
{
    return result ? (enum outcome)json_integer_at(result, "outcome") : OUTCOME_NO_MEMORY;
}
