/* How each rank of a dump spent its time, with the calls that a snapshot found under way. */
#ifndef PVARIUM_VIEWS_REPORT_WAITING_H
#define PVARIUM_VIEWS_REPORT_WAITING_H

#include "profile/dump/dump.h"
#include "profile/rank_time.h"

/* For the caller to free. NULL if the dump has no times by rank. */
struct rank_time *waiting_by_rank(const struct dump *dump, struct job_time *job);

/* The longest that any rank waited in MPI_Finalize for the last, or 0 if that hardly matters. */
double waiting_in_finalize(const struct dump *dump);

#endif
