#include "views/export/job_metrics.h"

#include "profile/dump/json_values.h"

struct labels job_metrics_add(struct metrics *metrics, const char *id, const char *user,
                              const json_t *facts, int ranks, bool is_running)
{
    /* Prometheus keeps "job" for the exporter. */
    struct labels of_job = {0};
    labels_add(&of_job, "job_id", id);
    if (user)
        labels_add(&of_job, "user", user);
    metrics_add_gauge(metrics, "job_running", "1 while any rank in sight is alive.", &of_job,
                      is_running);
    metrics_add_gauge(metrics, "job_ranks", "Ranks of the whole job.", &of_job, ranks);
    struct labels labels = of_job;
    const json_t *program = json_array_get(json_object_get(facts, "command"), 0);
    labels_add(&labels, "program", json_is_string(program) ? json_string_value(program) : "");
    labels_add(&labels, "mpi", json_string_at(facts, "mpi"));
    metrics_add_gauge(metrics, "job_info", "The job's program and MPI.", &labels, 1);
    return of_job;
}

void job_metrics_add_efficiency(struct metrics *metrics, const struct labels *of_job,
                                struct efficiency efficiency)
{
    metrics_add_gauge(metrics, "job_parallel_efficiency",
                      "The mean rank's share of time outside MPI, since MPI_Init.", of_job,
                      efficiency.parallel);
    metrics_add_gauge(metrics, "job_load_balance", "The mean time outside MPI over the longest.",
                      of_job, efficiency.load_balance);
    metrics_add_gauge(metrics, "job_communication_efficiency",
                      "The longest time outside MPI over the job's.", of_job,
                      efficiency.communication);
}

void job_metrics_add_rank(struct metrics *metrics, struct labels of_rank, const char *host)
{
    labels_add(&of_rank, "host", host);
    metrics_add_gauge(metrics, "rank_info", "The rank's host.", &of_rank, 1);
}
