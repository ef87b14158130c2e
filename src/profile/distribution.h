/* How a number is spread over the ranks, in a size that does not follow theirs. Numbers share a
 * bucket if their doubles agree in all but the last few bits, and as few bits are ignored as keep
 * the buckets within their limit. So a few distinct values stay exact, an outlier stays apart, and
 * the order of merging makes no difference. */
#ifndef PVARIUM_PROFILE_DISTRIBUTION_H
#define PVARIUM_PROFILE_DISTRIBUTION_H

#include "profile/holders.h"

enum {
    DISTRIBUTION_MOST_BUCKETS = 64
};

/* Zeroed is empty. */
struct distribution {
    struct bucket {
        double min, max;
        struct holders holders;
    } least, most,
        buckets[DISTRIBUTION_MOST_BUCKETS + 1]; /* ascending, with room for one too many */
    int count;
    int ignored_bits;
};

void distribution_add(struct distribution *distribution, double number, struct range ranks,
                      struct arena *arena);

void distribution_put(struct buffer *buffer, const struct distribution *distribution);
void distribution_merge(struct distribution *distribution, struct cursor *others,
                        struct arena *arena);

#endif
