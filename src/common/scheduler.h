/* What the batch system and the launcher have put in the environment. */
#ifndef PVARIUM_COMMON_SCHEDULER_H
#define PVARIUM_COMMON_SCHEDULER_H

#include "common/text.h"

/* Appends at most 81 bytes, as they stand in the environment. False if there is no scheduler. */
bool scheduler_append_job_id(struct text *id);

/* This process's rank by its launcher, or 0 if it has none. */
int scheduler_rank(void);

#endif
