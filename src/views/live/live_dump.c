#include "views/live/live_dump.h"

#include "common/cvar_names.h"
#include "common/json_values.h"
#include "profile/document/busy_time.h"
#include "profile/document/changes_section.h"
#include "profile/document/contribution.h"
#include "profile/document/document.h"
#include "profile/document/function_names.h"
#include "profile/document/tally.h"
#include "views/live/condition.h"

#include <sys/param.h>

static json_t *zero_of(const json_t *pvar)
{
    return strcmp(json_string_at(pvar, "type"), "double") == 0 ? json_real(0) : json_integer(0);
}

/* NULL if the rank has nothing to say of it. `used` has the keys of the zeros that are wanted, or
 * is NULL for all. */
static json_t *reading_in(const json_t *readings, const char *key, const json_t *variable,
                          const json_t *used)
{
    json_t *value = json_object_get(json_object_get(readings, "values"), key);
    json_t *error = json_object_get(json_object_get(readings, "errors"), key);
    if (value || json_is_string(error))
        return json_pack("{s:O}", value ? "value" : "error", value ? value : error);
    if (used && !json_object_get(used, key))
        return NULL;
    return is_dumped_only_if_used(json_string_at(variable, "provider"),
                                  json_string_at(variable, "name"))
               ? json_pack("{s:o}", "value", zero_of(variable))
               : NULL;
}

struct source {
    struct live_job *job;
    const struct live_rank *rank;
    struct live_selection selection;
    const json_t *used;
    struct job_time time;
};

static void add_section(json_t **tally, struct source source, enum tally_section section,
                        const json_t *readings)
{
    const char *key;
    json_t *variable;
    json_t *catalog =
        (json_t *)live_job_catalog(source.job, source.rank, tally_section_keys[section]);
    json_object_foreach(catalog, key, variable) {
        if (source.selection.takes &&
            !source.selection.takes(source.selection.pattern, json_string_at(variable, "name")))
            continue;
        /* A cvar goes by its name alone. */
        json_t *reading = reading_in(readings, key + (*key == ' '), variable, source.used);
        json_t *info = reading ? json_shallow_copy(variable) : NULL;
        json_object_del(info, "choices");
        if (reading)
            tally_add(tally, section, info, source.rank->rank, reading);
    }
}

static double figure_in(const struct live_rank *rank, const char *key)
{
    return json_number_at(json_object_get(json_object_get(rank->head, "pvars"), "values"), key);
}

static struct job_time time_of(const struct live_job *job)
{
    struct job_time time = {.elapsed = job->seconds};
    for (const struct live_rank *rank = job->ranks; rank < job->ranks + job->count; rank++)
        time.counted = MAX(time.counted, job->seconds - figure_in(rank, "generic time_paused"));
    return time;
}

/* The ranks' snapshots differ in age, and nothing says that one has waited since its own. */
static void add_busy_time(json_t **tally, struct source source)
{
    struct rank_time time = rank_time_in(*tally, source.rank->rank);
    rank_time_extend(&time, source.time.elapsed, condition_longest_call(source.rank),
                     figure_in(source.rank, "generic time_under_way"));
    busy_time_add(tally, source.rank->rank, time, source.time);
}

static json_t *contribution_from(struct source source)
{
    const struct live_rank *rank = source.rank;
    json_t *tally = tally_for_one_rank(), *cvars = live_job_read_cvars(source.job, rank, 2);
    add_section(&tally, source, TALLY_PVARS, json_object_get(rank->head, "pvars"));
    add_section(&tally, source, TALLY_CVARS, json_array_get(cvars, 1));
    json_t *changes =
        changes_of_rank(json_object_get(json_array_get(cvars, 0), "changes"), rank->rank);
    json_decref(cvars);
    add_busy_time(&tally, source);
    json_t *contribution = contribution_of_rank(
        rank->rank, tally, json_incref(json_object_get(rank->contacts, "communicators")), changes,
        json_number_at(rank->head, "seconds"));
    json_put(&contribution, "traffic", json_incref(json_object_get(rank->contacts, "traffic")));
    return contribution;
}

static json_t *pvars_in_use(const struct live_job *job)
{
    json_t *used = json_object();
    for (int i = 0; i < job->count; i++)
        json_object_update_missing(
            used, json_object_get(json_object_get(job->ranks[i].head, "pvars"), "values"));
    return used;
}

static json_t *list_calls(const struct live_job *job)
{
    json_t *calls = json_array();
    for (const struct live_rank *rank = job->ranks; rank < job->ranks + job->count; rank++) {
        size_t index;
        const json_t *call;
        json_array_foreach(json_object_get(rank->head, "calls"), index, call)
            json_push(&calls, json_pack("{s:i, s:s, s:O?, s:f}", "rank", rank->rank, "function",
                                        json_string_at(call, "function"), "peer",
                                        json_object_get(call, "peer"), "seconds",
                                        json_number_at(call, "seconds")));
    }
    return calls;
}

static json_t *describe_snapshot(const struct live_job *job)
{
    bool is_cut = false;
    for (int i = 0; i < job->count; i++)
        is_cut |= json_is_true_at(job->ranks[i].contacts, "traffic_is_cut");
    return json_pack("{s:s, s:s, s:o, s:o, s:o, s:b}", "job", job->id, "state",
                     live_job_state_name(job), "time", json_from_time((time_t)job->time), "seen",
                     live_job_ranks_to_json(job), "calls", list_calls(job), "traffic_complete",
                     !is_cut);
}

/* "seen" says it once for all variables. */
static void drop_remarks_on_unseen(json_t *dump, const struct live_job *job)
{
    struct rangeset seen = {0};
    json_t *unreadable = json_object_get(dump, "unreadable");
    bool ok = live_job_add_ranks(job, &seen);
    for (size_t index = json_array_size(unreadable); ok && index-- > 0;) {
        struct rangeset ranks = {0}, in_sight = {0};
        ok =
            rangeset_add_text(&ranks, json_string_at(json_array_get(unreadable, index), "ranks")) &&
            rangeset_add_intersection(&in_sight, &ranks, &seen);
        if (ok && in_sight.count == 0)
            json_array_remove(unreadable, index);
        rangeset_clear(&ranks);
        rangeset_clear(&in_sight);
    }
    rangeset_clear(&seen);
}

/* A job of an older release has none. */
static json_int_t rank_limit_of(const json_t *contribution, int rank)
{
    const json_t *cvar =
        json_object_get(tally_entries(contribution, TALLY_CVARS), " " RANK_LIMIT_CVAR);
    const json_t *limit = tally_value_at(cvar, rank);
    return limit ? json_integer_value(limit) : DEFAULT_RANK_LIMIT;
}

json_t *live_dump(struct live_job *job, struct live_selection selection)
{
    json_t *used = selection.keeps_zeros ? NULL : pvars_in_use(job), *contribution = NULL;
    struct job_time time = time_of(job);
    for (int i = 0; i < job->count; i++)
        contribution_merge(&contribution, contribution_from((struct source){
                                              job, &job->ranks[i], selection, used, time}));
    if (selection.may_condense && job->size > rank_limit_of(contribution, job->ranks->rank))
        contribution_condense(&contribution, 0);
    json_t *facts = json_shallow_copy(job->facts);
    json_put(&facts, "complete", json_false());
    json_t *dump = document_build(facts, contribution);
    drop_remarks_on_unseen(dump, job);
    json_put(&dump, "snapshot", describe_snapshot(job));
    if (tally_rank_count(contribution) != job->count)
        json_drop(&dump);
    json_decref(contribution);
    json_decref(used);
    return dump;
}
