/* The "communicators" and "communicators_complete" keys of a dump. In a contribution they travel as
 *
 *   {"kinds": {LINE: COUNT, ...}, "complete": true}
 *
 * with the lines of comm_list, each without its count. */
#ifndef PVARIUM_PROFILE_DOCUMENT_COMMUNICATORS_SECTION_H
#define PVARIUM_PROFILE_DOCUMENT_COMMUNICATORS_SECTION_H

#include <jansson.h>
#include <stdbool.h>

/* Cuts `comm_list` up, which may be NULL. */
json_t *communicators_of_rank(char *comm_list, bool is_complete);

/* Returns 0, or -1 when out of memory. */
int communicators_merge(json_t *communicators, const json_t *later);

/* Adds the keys as json_put does. */
void communicators_section_put(json_t **dump, const json_t *communicators);

#endif
