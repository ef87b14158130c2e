/* The job's id at the batch system that runs it. */
#ifndef PVARIUM_UTIL_SCHEDULER_H
#define PVARIUM_UTIL_SCHEDULER_H

#include "util/text.h"

/* Appends at most 81 bytes, as they stand in the environment. False if there is no scheduler. */
bool scheduler_append_job_id(struct text *id);

#endif
