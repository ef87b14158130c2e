#include "views/live/live_metrics.h"

#include "common/array.h"
#include "profile/dump/json_values.h"
#include "profile/dump/module_view.h"
#include "profile/dump/variables.h"
#include "views/export/job_metrics.h"
#include "views/export/pvar_metrics.h"
#include "views/live/live_dump.h"

#include <stdio.h>

static void add_state(struct metrics *metrics, const struct rank_values *rank,
                      const struct labels *labels)
{
    metrics_add_gauge(metrics, "rank_snapshot_age_seconds", "Age of the rank's figures.", labels,
                      rank->age);
    metrics_add_gauge(metrics, "rank_call_seconds",
                      "Time so far in the MPI call that the rank is in, or 0.", labels,
                      rank_values_longest_call(rank).seconds);
    json_t *host = json_from_bytes(rank->host);
    job_metrics_add_rank(metrics, *labels, json_string_value(host));
    json_decref(host);
}

/* `described` has the pvars of earlier ranks, by their keys. */
static void add_pvars(struct rank_metrics *target, const struct rank_values *rank,
                      json_t *described)
{
    target->bytes_sent = reading_total(rank_values_find(rank, "total_bytes_sent"));
    ARRAY_FOR_EACH(value, rank->items, rank->count) {
        const struct variable *pvar = value->variable;
        if (variable_is_cvar(pvar) || rank_value_is_idle(pvar, value->reading))
            continue;
        struct reading reading = reading_of(value->reading);
        char key[256];
        snprintf(key, sizeof key, "%s %s", pvar->var_class, pvar->name);
        if (!json_object_get(described, key))
            json_object_set_new_nocheck(described, key, json_from_variable(pvar));
        json_t *number = reading.count > 0 ? json_from_reading(reading, false) : NULL;
        if (number)
            pvar_metrics_add(target, key, json_object_get(described, key), number);
        json_decref(number);
    }
}

static void add_modules(const struct rank_metrics *target, const struct rank_values *rank)
{
    struct profile profile = {0};
    profile_add_parts(&profile, rank->parts);
    for (const struct module_view *const *module = module_views; *module; module++)
        if ((*module)->add_metrics)
            (*module)->add_metrics(&profile, target);
    profile_clear(&profile);
}

void live_metrics_add(struct metrics *metrics, const struct live_job *job, const char *user,
                      bool with_peers)
{
    if (job->count == 0)
        return;
    json_t *facts = json_pack("{s:o, s:o}", "command", json_from_strings(job->facts.command), "mpi",
                              json_from_bytes(job->facts.mpi));
    struct labels of_job =
        job_metrics_add(metrics, job->id, user, facts, job->facts.ranks, job->state != JOB_DEAD);
    json_decref(facts);
    struct useful_time useful = live_useful_time(job);
    if (useful_time_is_known(useful))
        job_metrics_add_efficiency(metrics, &of_job, efficiency_of(useful));
    json_t *described = json_object();
    ARRAY_FOR_EACH(rank, job->ranks, job->count) {
        if (!rank->is_alive)
            continue;
        struct labels labels = of_job;
        labels_add_number(&labels, "rank", rank->rank);
        add_state(metrics, rank, &labels);
        struct rank_metrics target = {
            .metrics = metrics, .labels = &labels, .with_peers = with_peers};
        add_pvars(&target, rank, described);
        add_modules(&target, rank);
    }
    json_decref(described);
}
