/* What the batch system and the launcher have put in the environment. */
#ifndef PVARIUM_COMMON_SCHEDULER_H
#define PVARIUM_COMMON_SCHEDULER_H

#include "common/text.h"

/* Appends at most 81 bytes, as they stand in the environment. False if there is no scheduler. */
bool scheduler_append_job_id(struct text *id);

/* Appends nothing if the scheduler names none. */
void scheduler_append_account(struct text *account);

/* What the job was given for each rank, or 0 if the scheduler does not say. */
int scheduler_cores_per_rank(void);

/* Whether the launcher says that all of so many ranks are on this host. */
bool scheduler_is_on_one_host(int ranks);

/* How many ranks MPICH's or Open MPI's launcher has started, or 0. */
int scheduler_launched_ranks(void);

/* This process's rank by its launcher, or 0 if it has none. */
int scheduler_rank(void);

#endif
