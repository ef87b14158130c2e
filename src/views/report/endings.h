/* How a job has ended, in its dump and in words. */
#ifndef PVARIUM_VIEWS_REPORT_ENDINGS_H
#define PVARIUM_VIEWS_REPORT_ENDINGS_H

#include "common/text.h"

#include <jansson.h>

/* Appends a predicate such as "was aborted by rank 3". `job` is that key of a dump. */
void ending_describe(const json_t *job, struct text *text);

#endif
