/* How each rank of a dump spent its time, with the calls that a snapshot found under way. */
#ifndef PVARIUM_VIEWS_REPORT_WAITING_H
#define PVARIUM_VIEWS_REPORT_WAITING_H

#include "profile/dump/dump.h"
#include "profile/dump/pvars.h"
#include "profile/rank_time.h"

/* For the caller to free. NULL if the dump has no times by rank. */
struct rank_time *waiting_by_rank(const struct dump *dump, struct job_time *job);

/* Each rank's seconds of the job in which it waited for no other, or NaN. For the caller to free.
 * NULL if the dump has no times by rank. */
double *waiting_busy_by_rank(const struct dump *dump);

/* Of those, also in a condensed dump. Its count is 0 if it is not known. */
struct spread waiting_busy_spread(const struct dump *dump);

/* The longest that any rank waited in MPI_Finalize for the last, or 0 if that hardly matters. */
double waiting_in_finalize(const struct dump *dump);

#endif
