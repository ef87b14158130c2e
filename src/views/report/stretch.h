/* The stretch of a job between two of its dumps, as a dump of its own. */
#ifndef PVARIUM_VIEWS_REPORT_STRETCH_H
#define PVARIUM_VIEWS_REPORT_STRETCH_H

#include "profile/dump/dump.h"

/* Leaves the stretch in `later`, and spoils `earlier`. Returns false with the reason in `error` if
 * the two are not of one job and in that order. */
bool stretch_between(struct dump *earlier, struct dump *later, struct text *error);

/* For a module: subtracts the rows under that key, in the two objects and in their regions. What
 * cannot be subtracted goes, such as the spread, and so do the rows that are left with nothing. */
void stretch_subtract_rows(json_t *later, json_t *earlier, const char *key);

/* A call's time is counted when it ends. This first adds what those under way have taken so far.
 * `row_for` gives a new row with only the names that the call has in that table, or NULL. */
void stretch_add_calls_under_way(json_t *root, const char *key,
                                 json_t *(*row_for)(const json_t *call));

#endif
