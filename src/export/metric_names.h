/* What a pvar's metric is called, and in which unit it is. */
#ifndef PVARIUM_EXPORT_METRIC_NAMES_H
#define PVARIUM_EXPORT_METRIC_NAMES_H

#include "export/metrics.h"
#include "reader/units.h"

/* With `mends`, every known unit is converted, and words that Prometheus's rules forbid are mended.
 * serve does without that, since dashboards rely on the names that it has always had. */
struct unit metric_unit_of(const json_t *pvar, bool mends);
struct family *metric_declare(struct metrics *metrics, const char *key, const json_t *pvar,
                              bool mends);

#endif
