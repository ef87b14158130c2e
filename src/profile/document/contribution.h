/* All that some ranks contribute to a dump: a tally, with their hosts' records, traffic,
 * communicators, changes and time under further keys. A condensed one has a census in place of the
 * tally's entries. A contribution that has run out of memory is NULL, and stands for no ranks. */
#ifndef PVARIUM_PROFILE_DOCUMENT_CONTRIBUTION_H
#define PVARIUM_PROFILE_DOCUMENT_CONTRIBUTION_H

#include <jansson.h>
#include <stdbool.h>

/* Takes its arguments over. Unless traffic goes by host, the caller adds "traffic". */
json_t *contribution_of_rank(int rank, json_t *tally, json_t *communicators, json_t *changes,
                             double seconds);

/* Takes over `later`, whose ranks all follow those of `contribution`. Both are condensed, or
 * neither. */
void contribution_merge(json_t **contribution, json_t *later);

void contribution_condense(json_t **contribution, int first_rank);

/* The rest of these are for the contribution of one rank. */

/* Takes the record out of it, for the caller to release. NULL if it has none. */
json_t *contribution_take_host_record(json_t *contribution);

/* Takes a host's record over. Without one, the contribution is dropped. */
void contribution_put_host_record(json_t **contribution, json_t *record);

#endif
