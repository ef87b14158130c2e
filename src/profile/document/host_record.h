/* What the ranks of one host say of it and of their connections, as JSON:
 *
 *   {"host": 3, "hosts": 8, "name": "d", "ranks": "6-7", "layer": "ucx", "reporters": 2,
 *    "reports": [[RANK, MAP_LINKS], ...], "traffic": ROWS}
 *
 * Once it is closed, its size does not follow the ranks: "links" and perhaps "deviations" and
 * "cut" stand for "reports". A record that has run out of memory is NULL, and
 * stands for no ranks. */
#ifndef PVARIUM_PROFILE_DOCUMENT_HOST_RECORD_H
#define PVARIUM_PROFILE_DOCUMENT_HOST_RECORD_H

#include <jansson.h>
#include <stdbool.h>

/* The generic pvars that it is made of, and then NULL. */
extern const char *const host_record_pvars[];

/* JSON's null if the rank has no map. */
json_t *host_record_of_rank(const json_t *tally, int rank);

/* Takes over `later`, which is open and of the same host. */
void host_record_merge(json_t **record, json_t *later);

/* If it `is_bounded`, its size does not follow the number of hosts either. */
void host_record_close(json_t **record, bool is_bounded);

/* An array with each host's closed record, or with null for it. It uses up the open `records` of a
 * job of `size` ranks. NULL on failure. */
json_t *host_records_by_host(json_t *records, int size, bool is_bounded);

/* Those that have a share in any of these records. */
json_int_t host_records_count_ranks(const json_t *records);

#endif
