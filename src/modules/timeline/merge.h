/* The timelines of some ranks. Encoded: the job's size, and then each row's number, level and bins.
 */
#ifndef PVARIUM_MODULES_TIMELINE_MERGE_H
#define PVARIUM_MODULES_TIMELINE_MERGE_H

#include "modules/timeline/edges.h"
#include "profile/module_merge.h"

enum {
    TIMELINE_ROWS = 1024
};

struct timeline_part {
    int ranks;
    struct timeline_bins *rows[TIMELINE_ROWS]; /* NULL where no rank has reported */
};

/* In a large job, neighbours share a row. */
static inline int timeline_ranks_per_row(int ranks)
{
    return (ranks - 1) / TIMELINE_ROWS + 1;
}

void timeline_put_of_rank(struct buffer *part, int rank, int ranks,
                          const struct timeline_bins *bins);

/* Either may have to take wider bins first. */
void timeline_add_bins(struct timeline_bins *sum, struct timeline_bins bins);
void timeline_widen(struct timeline_bins *bins, int level);

extern const struct module_merge timeline_merge;

#endif
