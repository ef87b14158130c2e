#ifndef PVARIUM_MODULES_COLLECTIVES_OUTSIDE_FINDINGS_H
#define PVARIUM_MODULES_COLLECTIVES_OUTSIDE_FINDINGS_H

#include "modules/collectives/names.h"
#include "views/report/digest.h"

/* That of a call site, if pvarium has algorithms for it, and else COLLECTIVES. */
enum collective site_tunable_collective(const json_t *site);

/* Whether the job has made such calls as `host`. */
bool collective_ran_as_host(const struct dump *dump, enum collective collective);

report_function find_untuned_collectives;

#endif
