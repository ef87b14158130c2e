/* What may be wrong with a job, apart from the modules' findings. docs/methods.md gives the
 * thresholds. */
#ifndef PVARIUM_VIEWS_REPORT_FINDINGS_H
#define PVARIUM_VIEWS_REPORT_FINDINGS_H

#include "views/report/deadlock.h"
#include "views/report/digest.h"

report_function find_deadlock, find_incomplete_job, find_differing_cvars;

/* Returns the new finding, borrowed, or NULL. */
json_t *digest_add_deadlock(json_t *digest, struct deadlock_input input);

#endif
