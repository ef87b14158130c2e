/* The methods that a live rank has used, for Prometheus. */
#ifndef PVARIUM_MODULES_TRANSPORT_OUTSIDE_METRICS_H
#define PVARIUM_MODULES_TRANSPORT_OUTSIDE_METRICS_H

#include "profile/profile.h"
#include "views/export/pvar_metrics.h"

void add_transport_metrics(struct profile *of_rank, const struct rank_metrics *target);

#endif
