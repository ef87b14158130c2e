/* What a pvar's metric is called. */
#ifndef PVARIUM_VIEWS_EXPORT_METRIC_NAMES_H
#define PVARIUM_VIEWS_EXPORT_METRIC_NAMES_H

#include "views/export/metrics.h"

/* The name has the pvar's base unit, and no word that Prometheus's rules forbid. */
struct family *metric_declare(struct metrics *metrics, const char *key, const json_t *pvar);

#endif
