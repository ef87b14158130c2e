#include "views/export/dump_metrics.h"

#include "profile/dump/json_values.h"
#include "profile/dump/module_view.h"
#include "profile/dump/units.h"
#include "views/export/job_metrics.h"
#include "views/export/pvar_metrics.h"
#include "views/export/rows.h"
#include "views/report/time_split.h"

static struct labels labels_of_rank(const struct labels *of_job, int rank)
{
    struct labels labels = *of_job;
    labels_add_number(&labels, "rank", rank);
    return labels;
}

/* A sum of levels or states would mean nothing. */
static void add_extremes(struct rank_metrics target, const char *key, const json_t *pvar)
{
    const struct labels *of_job = target.labels;
    for (const char *const *statistic = (const char *[]){"min", "max", NULL}; *statistic;
         statistic++) {
        struct labels labels = *of_job;
        labels_add(&labels, "statistic", *statistic);
        struct rank_metrics labelled = target;
        labelled.labels = &labels;
        pvar_metrics_add(&labelled, key, pvar, json_object_get(pvar, *statistic));
    }
}

static void add_pvar(struct rank_metrics target, const struct dump *dump, const json_t *pvar)
{
    json_t *key =
        json_sprintf("%s %s", json_string_at(pvar, "class"), json_string_at(pvar, "name"));
    const json_t *per_rank = json_object_get(pvar, "per_rank"), *value;
    const json_t *bytes = dump_own_pvar(dump, "total_bytes_sent");
    const struct labels *of_job = target.labels;
    target.bytes_sent = json_number_at(bytes, "sum");
    if (!per_rank && unit_accumulates(pvar))
        pvar_metrics_add(&target, json_string_value(key), pvar, json_object_get(pvar, "sum"));
    else if (!per_rank)
        add_extremes(target, json_string_value(key), pvar);
    size_t rank;
    json_array_foreach(per_rank, rank, value) {
        struct labels labels = labels_of_rank(of_job, (int)rank);
        struct rank_metrics of_rank = target;
        of_rank.labels = &labels;
        of_rank.bytes_sent =
            json_number_value(json_array_get(json_object_get(bytes, "per_rank"), rank));
        pvar_metrics_add(&of_rank, json_string_value(key), pvar, value);
    }
    json_decref(key);
}

/* Only where there are series by rank to join them with. */
static void add_hosts(struct metrics *metrics, const struct dump *dump, const struct labels *of_job)
{
    bool has_ranks = json_object_get(json_array_get(dump->pvars, 0), "per_rank") != NULL;
    for (int rank = 0; has_ranks && rank < dump->ranks; rank++)
        if (dump_host_of(dump, rank))
            job_metrics_add_rank(metrics, labels_of_rank(of_job, rank), dump_host_of(dump, rank));
}

static void add_pairs(struct metrics *metrics, const struct dump *dump, const struct labels *of_job)
{
    for (int flow = 0; flow < FLOWS; flow++) {
        for (size_t i = 0; i < dump->traffic.flows[flow].count; i++) {
            const struct dump_pair *pair = &dump->traffic.flows[flow].pairs[i];
            struct labels labels = *of_job;
            labels_add_number(&labels, dump->traffic.is_by_host ? "from_host" : "rank", pair->from);
            pvar_metrics_add_pair(metrics, &labels, dump->traffic.is_by_host ? "to_host" : "peer",
                                  flow, *pair);
        }
    }
    if (dump->traffic.is_by_host)
        metrics_add_gauge(metrics, "peer_unlisted_bytes",
                          "Bytes between the lighter pairs of hosts, which have no series.", of_job,
                          dump->traffic.unlisted_bytes);
}

void dump_metrics_add(struct metrics *metrics, const struct dump *dump, const char *id,
                      bool with_peers)
{
    const json_t *snapshot = json_object_get(dump->root, "snapshot"), *pvar;
    if (!id && !snapshot)
        id = json_string_value(json_object_get(dump->job, "id"));
    if (!id)
        id = snapshot ? json_string_at(snapshot, "job") : json_string_at(dump->job, "started");
    struct labels of_job =
        job_metrics_add(metrics, id, NULL, dump->job, dump->ranks,
                        strcmp(json_string_at(snapshot, "state"), "running") == 0);
    metrics_add_gauge(metrics, "job_wall_seconds",
                      "Time from MPI_Init to the dump, on the rank that ran longest.", &of_job,
                      json_number_at(dump->job, "wall_seconds"));
    metrics_add_gauge(metrics, "job_complete", "1 if every rank reported in MPI_Finalize.", &of_job,
                      dump_is_complete(dump));
    struct time_split split = time_split_of(dump);
    if (split.is_known)
        job_metrics_add_efficiency(metrics, &of_job, split.efficiency);
    add_hosts(metrics, dump, &of_job);
    struct rank_metrics target = {.metrics = metrics, .labels = &of_job, .with_peers = with_peers};
    /* pvarium's own first, so that no library takes their names. */
    size_t index;
    json_array_foreach(dump->pvars, index, pvar)
        if (pvar_metrics_is_own(pvar))
            add_pvar(target, dump, pvar);
    for (const struct module_view *const *module = module_views; *module; module++)
        if ((*module)->exported)
            row_metrics_add(metrics, (*module)->exported,
                            json_object_get(dump->root, (*module)->exported->key), &of_job);
    if (with_peers)
        add_pairs(metrics, dump, &of_job);
    json_array_foreach(dump->pvars, index, pvar)
        if (!pvar_metrics_is_own(pvar))
            add_pvar(target, dump, pvar);
}
