/* All that one rank contributes to a dump: a tally, with its traffic, communicators, changes and
 * time under further keys. A report that has run out of memory is NULL, and stands for no ranks. */
#ifndef PVARIUM_RECORDER_REPORT_H
#define PVARIUM_RECORDER_REPORT_H

#include <jansson.h>

/* Takes the rank's tally and changes over, and shares the members of its contacts. */
json_t *report_of_rank(json_t *tally, const json_t *contacts, json_t *changes, double seconds);

/* Takes over `later`, whose ranks all follow those of `report`. */
void report_merge(json_t **report, json_t *later);

/* The sum of the ranks' seconds. */
double report_rank_seconds(const json_t *report);

/* Adds the dump's keys for traffic, communicators and changes, as json_put does. */
void report_put_sections(json_t **dump, const json_t *report);

#endif
