/* What may be wrong with a job, apart from the modules' findings. docs/reports.md gives the
 * thresholds. */
#ifndef PVARIUM_VIEWS_REPORT_FINDINGS_H
#define PVARIUM_VIEWS_REPORT_FINDINGS_H

#include "views/report/digest.h"

report_function find_incomplete_job, find_differing_cvars;

#endif
