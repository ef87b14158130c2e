/* What changed between two runs, in the form of json-schemas/diff.schema.json. Each returns a new
 * reference. */
#ifndef PVARIUM_VIEWS_REPORT_DIFF_H
#define PVARIUM_VIEWS_REPORT_DIFF_H

#include "profile/dump/dump.h"

/* Stands among the pvars for a limit on the job's time. */
#define DIFF_WALL_TIME "wall_seconds"

json_t *diff_of(const struct dump *before, const struct dump *after);

/* Every pvar that has a number, changed or not, in base units and the largest change first. */
json_t *diff_compare_pvars(const struct dump *before, const struct dump *after);

/* Whether that compares counters, aggregates and timers by their sums over the ranks. All else goes
 * by its mean. */
bool diff_takes_sums(const struct dump *before, const struct dump *after);

/* The change as a JSON number of percent, or null if it began at 0. */
json_t *diff_percent(double before, double after);

/* Steps through two lists of variables together. Either of `before` and `after` may be NULL. */
struct diff_walk {
    size_t next_before, next_after;
    const json_t *before, *after;
};
bool diff_walk_next(struct diff_walk *walk, const json_t *befores, const json_t *afters);

#endif
