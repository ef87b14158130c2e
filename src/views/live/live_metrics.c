#include "views/live/live_metrics.h"

#include "common/json_values.h"
#include "profile/dump/flows.h"
#include "views/export/job_metrics.h"
#include "views/export/pvar_metrics.h"
#include "views/live/condition.h"

static void add_state(struct metrics *metrics, const struct live_rank *rank,
                      const struct labels *labels)
{
    metrics_add_gauge(metrics, "rank_snapshot_age_seconds", "Age of the rank's figures.", labels,
                      rank->age);
    metrics_add_gauge(metrics, "rank_call_seconds",
                      "Time so far in the MPI call that the rank is in, or 0.", labels,
                      json_number_at(condition_longest_call(rank), "seconds"));
    job_metrics_add_rank(metrics, *labels, json_string_at(rank->head, "host"));
}

static void add_pvars(struct metrics *metrics, const json_t *catalog, const struct live_rank *rank,
                      const struct labels *labels)
{
    json_t *values = json_object_get(json_object_get(rank->head, "pvars"), "values"), *value;
    struct rank_metrics target = {.metrics = metrics,
                                  .labels = labels,
                                  .with_peers = rank->contacts != NULL,
                                  .bytes_sent =
                                      json_number_at(values, "aggregate total_bytes_sent")};
    const char *key;
    json_object_foreach(values, key, value) {
        const json_t *pvar = json_object_get(catalog, key);
        if (pvar)
            pvar_metrics_add(&target, key, pvar, value);
    }
}

static void add_pairs(struct metrics *metrics, const json_t *traffic, const struct labels *labels)
{
    size_t index;
    const json_t *pair;
    for (int flow = 0; flow < TRAFFIC_FLOWS; flow++)
        json_array_foreach(json_object_get(traffic, traffic_flows[flow].key), index, pair)
            pvar_metrics_add_pair(metrics, labels, "peer", flow, dump_pair_from(pair));
}

void live_metrics_add(struct metrics *metrics, struct live_job *job)
{
    if (job->count == 0)
        return;
    struct labels of_job =
        job_metrics_add(metrics, job->id, job->facts, job->size, job->state != JOB_DEAD);
    for (const struct live_rank *rank = job->ranks; rank < job->ranks + job->count; rank++) {
        if (!rank->is_alive)
            continue;
        struct labels labels = of_job;
        labels_add_number(&labels, "rank", rank->rank);
        add_state(metrics, rank, &labels);
        add_pvars(metrics, live_job_catalog(job, rank, "pvars"), rank, &labels);
        add_pairs(metrics, json_object_get(rank->contacts, "traffic"), &labels);
    }
}
