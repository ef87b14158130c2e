#ifndef PVARIUM_VIEWS_REPORT_REPORT_H
#define PVARIUM_VIEWS_REPORT_REPORT_H

#include "profile/dump/dump.h"

/* A new digest of the job, with the costliest findings first. */
json_t *report_digest(const struct dump *dump, bool shows_all);

/* A digest without sections. */
json_t *report_findings(const struct dump *dump);

/* As json-schemas/report.schema.json describes it. */
json_t *report_as_json(const struct dump *dump, bool shows_all);

#endif
