/* What the ranks agree on before their reports travel, and what each does to its own as a result.
 */
#ifndef PVARIUM_RECORDER_TERMS_H
#define PVARIUM_RECORDER_TERMS_H

#include "recorder/likeness.h"
#include "recorder/traffic_row.h"

#include <stdbool.h>

struct terms {
    int size;
    int rank_limit; /* rank 0's PVARIUM_DUMP_RANKS */
    bool all_know_their_hosts;
    unsigned long long pairs;
    struct likeness likeness;
};

/* For gather_for_all. */
void terms_join(void *terms, const void *later);

bool terms_condense_values(const struct terms *terms);
bool terms_condense_traffic(const struct terms *terms);

/* Adds a rank's traffic to its report, and does all else that the terms ask, short of
 * report_condense. It uses the rows up. `host_of` has each rank's host, and is needed only for
 * rows that are to be condensed. */
void terms_apply(const struct terms *terms, json_t **report, int rank, struct traffic_rows *rows,
                 const int *host_of);

#endif
