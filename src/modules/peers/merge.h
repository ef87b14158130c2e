/* Who has sent how much to whom, among some ranks. */
#ifndef PVARIUM_MODULES_PEERS_MERGE_H
#define PVARIUM_MODULES_PEERS_MERGE_H

#include "profile/flows.h"
#include "profile/module_merge.h"

#include <stdbool.h>
#include <stdint.h>

struct traffic_cell {
    enum flow flow;
    int from;
    int to; /* or minus the number of lighter ones that it is the sum of */
    uint64_t count, bytes;
};

struct traffic_part {
    int hosts;   /* of the job, if `from` and `to` are hosts, and else 0 */
    bool is_cut; /* a live rank has left peers out */
    struct traffic_cell *cells;
    int count;
};

/* `pairs` counts the cells of the whole job. */
bool traffic_goes_by_host(int ranks, int rank_limit, int64_t pairs);

/* An encoded part is this, and then its cells. */
void traffic_put_head(struct buffer *buffer, const struct traffic_part *part);

/* A rank samples the place and the length of its table of slots, whether the job has ended,
 * `hosts`, and the cells that are not in the table. */
void traffic_cell_put(struct buffer *buffer, struct traffic_cell cell);

/* Orders the cells by flow, sender and receiver, and sums those that agree in all three. */
void traffic_tidy(struct traffic_part *part);

extern const struct module_merge peers_merge;

#endif
