/* All that some ranks contribute to a dump: a tally, with their hosts' records, traffic,
 * communicators, changes and time under further keys. A condensed one has a census in place of the
 * tally's entries. A report that has run out of memory is NULL, and stands for no ranks. */
#ifndef PVARIUM_RECORDER_REPORT_H
#define PVARIUM_RECORDER_REPORT_H

#include <jansson.h>
#include <stdbool.h>

/* Takes its arguments over. Unless traffic goes by host, the caller adds "traffic". */
json_t *report_of_rank(int rank, json_t *tally, json_t *communicators, json_t *changes,
                       double seconds);

/* Takes over `later`, whose ranks all follow those of `report`. Both are condensed, or neither. */
void report_merge(json_t **report, json_t *later);

void report_condense(json_t **report, int first_rank);

/* The rest of these are for the report of one rank. */

/* Takes the record out of it, for the caller to release. NULL if it has none. */
json_t *report_take_host_record(json_t *report);

/* Takes a host's record over. Without one, the report is dropped. */
void report_put_host_record(json_t **report, json_t *record);

#endif
