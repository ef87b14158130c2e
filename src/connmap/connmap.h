/* The methods between all hosts of a job, merged from what each rank reports. Links are directed,
 * and kept as ranges of hosts rather than as a matrix. Functions that return bool fail for lack of
 * memory or on a malformed report. */
#ifndef PVARIUM_CONNMAP_CONNMAP_H
#define PVARIUM_CONNMAP_CONNMAP_H

#include "connmap/method.h"
#include "util/rangeset.h"

struct connmap_link {
    const struct method *method;
    struct rangeset to;
};

struct connmap_row {
    struct connmap_link *links;
    int link_count;
};

struct connmap {
    int host_count;
    struct connmap_row *rows; /* one per sending host */
    struct method_table methods;
    const struct method *on_host, *off_host; /* the majorities, set by connmap_settle */
};

bool connmap_init(struct connmap *map, int host_count);
void connmap_clear(struct connmap *map);

/* Adds the map_links text of one rank of host `from`. */
bool connmap_add_report(struct connmap *map, int from, const char *report);

/* Records that a rank of host `from` gave no report. */
bool connmap_add_silence(struct connmap *map, int from);

/* Call once after all reports. A pair is unknown only if no rank saw a method for it, and gets a
 * link with method_unused if nothing at all was reported. Then finds the majorities by pairs. */
bool connmap_settle(struct connmap *map);

/* Adds to `hosts` those that `link` of host `from` reaches by another method than the majority's.
 * Neither self nor an unused pair is an exception. */
bool connmap_find_exceptions(const struct connmap *map, int from, const struct connmap_link *link,
                             struct rangeset *hosts);

#endif
