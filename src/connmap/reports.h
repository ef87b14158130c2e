/* Merges into a map what each rank says in its pvar map_links. These fail for lack of memory or on
 * a malformed report. */
#ifndef PVARIUM_CONNMAP_REPORTS_H
#define PVARIUM_CONNMAP_REPORTS_H

#include "connmap/connmap.h"

/* For one rank of host `from`. NULL stands for a rank that gave no report. */
bool reports_add(struct connmap *map, int from, const char *report);

/* Once the majorities are known, goes over a report again to fill the links' odd_ranks. */
bool reports_judge_rank(struct connmap *map, int from, int rank, const char *report);

#endif
