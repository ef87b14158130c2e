/* The metrics that say which job and host the others are of. */
#ifndef PVARIUM_VIEWS_EXPORT_JOB_METRICS_H
#define PVARIUM_VIEWS_EXPORT_JOB_METRICS_H

#include "profile/efficiency.h"
#include "views/export/metrics.h"

/* `facts` has the "command" and "mpi" of a dump's job. Returns the job's labels. */
struct labels job_metrics_add(struct metrics *metrics, const char *id, const char *user,
                              const json_t *facts, int ranks, bool is_running);

void job_metrics_add_efficiency(struct metrics *metrics, const struct labels *of_job,
                                struct efficiency efficiency);

void job_metrics_add_rank(struct metrics *metrics, struct labels of_rank, const char *host);

#endif
