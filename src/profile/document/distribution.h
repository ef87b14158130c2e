/* How a number is spread over the ranks, in a size that does not follow theirs. Numbers share a
 * bucket if their doubles agree in all but the last few bits, and as few bits are ignored as keep
 * the buckets within their limit. So a few distinct values stay exact, an outlier stays apart, and
 * the order of merging makes no difference. Functions that return bool fail for lack of memory. */
#ifndef PVARIUM_PROFILE_DOCUMENT_DISTRIBUTION_H
#define PVARIUM_PROFILE_DOCUMENT_DISTRIBUTION_H

#include "profile/document/holders.h"

enum {
    DISTRIBUTION_MOST_BUCKETS = 64
};

/* Zeroed is empty. */
struct distribution {
    struct bucket {
        double min, max;
        struct holders holders;
    } least, most, *buckets; /* ascending */
    int count;
    int ignored_bits;
};

bool distribution_add(struct distribution *distribution, double number, struct range ranks);

/* That of other ranks, as distribution_put has written it. */
bool distribution_add_part(struct distribution *distribution, const json_t *part);

/* Adds "least", "most" and "distribution" as json_put does, unless it is empty. */
void distribution_put(json_t **object, const struct distribution *distribution);

void distribution_clear(struct distribution *distribution);

#endif
