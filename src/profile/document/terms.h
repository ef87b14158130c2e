/* What the ranks agree on before their contributions travel, and what each does to its own as a
 * result.
 */
#ifndef PVARIUM_PROFILE_DOCUMENT_TERMS_H
#define PVARIUM_PROFILE_DOCUMENT_TERMS_H

#include "profile/document/likeness.h"
#include "profile/document/rank_time.h"
#include "profile/document/traffic_row.h"

#include <stdbool.h>

struct terms {
    int size;
    int rank_limit; /* rank 0's PVARIUM_DUMP_RANKS */
    bool all_know_their_hosts;
    unsigned long long pairs;
    struct job_time time;
    struct likeness likeness;
};

/* For gather_for_all. */
void terms_join(void *terms, const void *later);

bool terms_condense_values(const struct terms *terms);
bool terms_condense_traffic(const struct terms *terms);

/* Adds a rank's traffic to its contribution, and does all else that the terms ask, short of
 * contribution_condense. It uses the rows up. `host_of` has each rank's host, and is needed only
 * for rows that are to be condensed. */
void terms_apply(const struct terms *terms, json_t **contribution, int rank,
                 struct traffic_rows *rows, const int *host_of);

#endif
