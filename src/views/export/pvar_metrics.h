/* How one rank's pvars become metrics, by Prometheus's rules for names and units. */
#ifndef PVARIUM_VIEWS_EXPORT_PVAR_METRICS_H
#define PVARIUM_VIEWS_EXPORT_PVAR_METRICS_H

#include "profile/dump/dump.h"
#include "views/export/metrics.h"

struct rank_metrics {
    struct metrics *metrics;
    const struct labels *labels;
    bool with_peers;   /* also the series whose number grows with the job */
    double bytes_sent; /* the sum of the histogram of message sizes */
};

bool pvar_metrics_is_own(const json_t *pvar);

/* `key` is its class, a space and its name, and `pvar` has the keys that describe it in a dump. A
 * value that is no number or array of numbers is left out. */
void pvar_metrics_add(const struct rank_metrics *rank, const char *key, const json_t *pvar,
                      const json_t *value);

/* `labels` are those of its sender, and `peer_label` is the name of its receiver's. */
void pvar_metrics_add_pair(struct metrics *metrics, const struct labels *labels,
                           const char *peer_label, int flow, struct dump_pair pair);

#endif
