/* Nearly all variables read alike on all ranks: the cvars, and the pvars of functions that nobody
 * calls. The ranks find those by comparing fingerprints, and then only rank 0 reports them. */
#ifndef PVARIUM_PROFILE_DOCUMENT_LIKENESS_H
#define PVARIUM_PROFILE_DOCUMENT_LIKENESS_H

#include <jansson.h>
#include <stdint.h>

enum {
    LIKENESS_PRINTS = 1024
};

/* Each covers the variables whose keys hash to its place, and is 0 if the ranks differ there. */
struct likeness {
    uint64_t prints[LIKENESS_PRINTS];
};

/* Of one rank's tally. NULL is like no other. */
void likeness_take(const json_t *tally, struct likeness *likeness);

void likeness_join(struct likeness *likeness, const struct likeness *other);

/* Given that of all `size` ranks: rank 0's alike readings now stand for all, and the others' go.
 * An idle pvar is added where another rank may have used it. */
void likeness_apply(const struct likeness *likeness, json_t **tally, int rank, int size);

#endif
