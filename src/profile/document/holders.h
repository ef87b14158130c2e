/* The ranks that have something in common. The count stays exact when the list is cut. Functions
 * that return bool fail for lack of memory. */
#ifndef PVARIUM_PROFILE_DOCUMENT_HOLDERS_H
#define PVARIUM_PROFILE_DOCUMENT_HOLDERS_H

#include "common/rangeset.h"

#include <jansson.h>

/* Zeroed is empty. */
struct holders {
    struct rangeset ranks;
    int count;
};

/* A view of `ranks`, not to be cleared. */
static inline struct holders holders_in(struct range *ranks)
{
    return (struct holders){{ranks, 1}, ranks->last - ranks->first + 1};
}

/* The two have no rank in common. */
bool holders_add(struct holders *holders, const struct holders *others);

/* Keeps only the first few ranges, so that the size does not follow the job's. */
void holders_cut(struct holders *holders);

void holders_clear(struct holders *holders);

/* As the members "ranks" and "count". Clear the holders even after a failure to read them. */
void holders_put(json_t **object, const struct holders *holders);
bool holders_read(const json_t *object, struct holders *holders);

#endif
