/* What one rank or host has sent to each other, in one flow. */
#ifndef PVARIUM_PROFILE_DOCUMENT_TRAFFIC_ROW_H
#define PVARIUM_PROFILE_DOCUMENT_TRAFFIC_ROW_H

#include "profile/dump/flows.h"

#include <stddef.h>
#include <stdint.h>

struct traffic_cell {
    int to;
    uint64_t count, bytes;
};

struct traffic_row {
    struct traffic_cell *cells; /* for the owner to free */
    size_t length;
};

/* A rank's, by peer. */
struct traffic_rows {
    struct traffic_row of_flow[TRAFFIC_FLOWS];
};

size_t traffic_rows_count_pairs(const struct traffic_rows *rows);
void traffic_rows_clear(struct traffic_rows *rows);

/* Orders the cells by `to`, and sums those that agree in it. */
void traffic_row_tidy(struct traffic_row *row);

/* Leaves a tidy row of the `kept` cells with the most bytes, and returns the sum of the others. Of
 * equal ones it keeps those that follow `from`, so that even traffic does not seem to go to 0. */
struct traffic_cell traffic_row_keep_heaviest(struct traffic_row *row, size_t kept, int from);

#endif
