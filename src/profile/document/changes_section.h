/* The "changes" key of a dump: what pvarium set has changed. In a contribution they travel as an
 * object, by id, whose members have the dump's form. */
#ifndef PVARIUM_PROFILE_DOCUMENT_CHANGES_SECTION_H
#define PVARIUM_PROFILE_DOCUMENT_CHANGES_SECTION_H

#include <jansson.h>

/* Those that took effect on this rank, from an array of the entries of its journal. */
json_t *changes_of_rank(const json_t *journal, int rank);

/* Returns 0, or -1 when out of memory. */
int changes_merge(json_t *changes, const json_t *later);

/* An array, in the order in which they took effect. */
json_t *changes_section(const json_t *changes);

#endif
