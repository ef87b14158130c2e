#ifndef PVARIUM_REPORT_REPORT_H
#define PVARIUM_REPORT_REPORT_H

#include "reader/dump.h"

/* A new digest of the job, with the gravest findings first. */
json_t *report_digest(const struct dump *dump);

#endif
