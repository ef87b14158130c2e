/* A job's snapshots as metrics. They are read as they lie, without the merge that a dump needs. */
#ifndef PVARIUM_VIEWS_LIVE_LIVE_METRICS_H
#define PVARIUM_VIEWS_LIVE_LIVE_METRICS_H

#include "views/export/metrics.h"
#include "views/live/live_job.h"

/* The series by peer are added if the job was opened with its contacts. */
void live_metrics_add(struct metrics *metrics, struct live_job *job);

#endif
