#ifndef PVARIUM_VIEWS_EXPORT_DUMP_METRICS_H
#define PVARIUM_VIEWS_EXPORT_DUMP_METRICS_H

#include "profile/dump/dump.h"
#include "views/export/metrics.h"

/* `id` becomes the label job_id. If it is NULL, that is a snapshot's job, or else the job's start.
 */
void dump_metrics_add(struct metrics *metrics, const struct dump *dump, const char *id,
                      bool with_peers);

#endif
