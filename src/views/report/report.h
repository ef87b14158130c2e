#ifndef PVARIUM_VIEWS_REPORT_REPORT_H
#define PVARIUM_VIEWS_REPORT_REPORT_H

#include "profile/dump/dump.h"

/* A new digest of the job, with the gravest findings first. */
json_t *report_digest(const struct dump *dump, bool shows_all);

/* A digest without sections. */
json_t *report_findings(const struct dump *dump);

#endif
