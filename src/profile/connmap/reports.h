/* What ranks say in their pvar map_links: joined for each host, and then entered into a map.
 * Functions that return bool fail for lack of memory or on a malformed report. */
#ifndef PVARIUM_PROFILE_CONNMAP_REPORTS_H
#define PVARIUM_PROFILE_CONNMAP_REPORTS_H

#include "profile/connmap/connmap.h"

/* Those of one host's ranks. It is empty once the first two members are set. */
struct host_reports {
    int host, host_count;
    struct method_table methods;
    struct connmap_row row;
    /* These ranks reach a host by `method` and not by `forgone`, as other ranks of theirs do. They
     * are odd if `forgone` turns out to be the majority's. */
    struct deviation {
        const struct method *method, *forgone;
        bool is_on_host;
        struct rangeset ranks;
    } * deviations;
    int deviation_count;
};

/* NULL stands for a rank that gave no report. */
bool reports_join(struct host_reports *joined, const char *report);

/* Once all are joined, goes over a report again to find its deviations. */
bool reports_judge_rank(struct host_reports *joined, int rank, const char *report);

/* Drops the last ranges of each link that has too many, but never the host itself. Returns whether
 * there was one. */
bool reports_cut(struct host_reports *joined);

/* As one report. */
void reports_print(const struct host_reports *joined, struct text *text);

void reports_clear(struct host_reports *joined);

/* Adds one to the row of host `from`. NULL is as above. */
bool reports_enter(struct connmap *map, int from, const char *report);

#endif
