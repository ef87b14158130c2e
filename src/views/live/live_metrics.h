/* A job's records as metrics. They are read as they lie, without the merge that a dump needs. */
#ifndef PVARIUM_VIEWS_LIVE_LIVE_METRICS_H
#define PVARIUM_VIEWS_LIVE_LIVE_METRICS_H

#include "views/export/metrics.h"
#include "views/live/live_job.h"

#include <stdbool.h>

/* `with_peers` adds the series whose number grows with the job. `user` is a label of all, or NULL.
 */
void live_metrics_add(struct metrics *metrics, const struct live_job *job, const char *user,
                      bool with_peers);

#endif
