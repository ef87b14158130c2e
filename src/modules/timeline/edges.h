/* A rank's timeline, as its running totals at the edges of the bins. */
#ifndef PVARIUM_MODULES_TIMELINE_EDGES_H
#define PVARIUM_MODULES_TIMELINE_EDGES_H

#include "record/activity.h"
#include "record/items.h"

enum {
    TIMELINE_BINS = 128,
    FINEST_STEP_NANOSECONDS = 1000000,
    /* An edge stands at its number modulo this. As that is odd, the edges that remain when the bins
     * double never have to move. */
    TIMELINE_SLOTS = TIMELINE_BINS + 1
};

struct timeline_edges {
    uint64_t origin; /* the `began` of the record's head that they are for */
    struct timeline_edge {
        uint64_t nanoseconds, bytes;
        uint64_t number; /* in finest steps. It is written last. */
    } slots[TIMELINE_SLOTS];
};

/* Where a rank stands. */
struct timeline_present {
    uint64_t origin, elapsed;
    uint64_t nanoseconds, bytes; /* that have been counted */
    uint64_t overlap;
    const struct seen_call *serial; /* or NULL */
};

struct timeline_bins {
    int level, count; /* the step is the finest times 2^level */
    struct timeline_bin {
        uint64_t elapsed, nanoseconds, bytes;
        uint64_t most_useful; /* of any rank. Where bins were joined, it is their sum. */
    } bins[TIMELINE_BINS];
};

/* The least at which that time fits. */
int timeline_level_for(uint64_t elapsed);

/* What the rank has moved. Receives are left out, since their senders count them. */
uint64_t timeline_sum_bytes(struct items items);

/* An edge that the rank has passed since its last call ended. */
struct timeline_edge timeline_edge_at(const struct timeline_present *present, uint64_t number);

void timeline_fill_bins(const struct timeline_edges *edges, struct timeline_present present,
                        struct timeline_bins *bins);

#endif
