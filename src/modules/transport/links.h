/* By which methods a rank has reached which hosts: joined for each host, and then entered into a
 * map. Functions that return bool fail for lack of memory. */
#ifndef PVARIUM_MODULES_TRANSPORT_LINKS_H
#define PVARIUM_MODULES_TRANSPORT_LINKS_H

#include "common/cursor.h"
#include "profile/connmap/connmap.h"

/* Encoded, each link is its method and then its hosts as by buffer_put_ranges. */
void links_put_method(struct buffer *links, const struct method *method);

/* The functions below take only links that pass this. */
bool links_are_sound(struct bytes links, int host_count);

/* Those of one host's ranks. It is empty once the first two members are set. */
struct host_links {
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

bool links_join(struct host_links *joined, struct bytes links);

/* Once all are joined, goes over a rank's again to find its deviations. */
bool links_judge_rank(struct host_links *joined, int rank, struct bytes links);

/* Drops the last ranges of each link that has too many, but never the host itself. Returns whether
 * there was one. */
bool links_cut(struct host_links *joined);

/* In the form of one rank's. */
void links_put(const struct host_links *joined, struct buffer *links);

void links_clear(struct host_links *joined);

/* Adds them to the row of host `from`. */
bool links_enter(struct connmap *map, int from, struct bytes links);

#endif
