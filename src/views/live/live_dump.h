/* A dump made from the records of a job. */
#ifndef PVARIUM_VIEWS_LIVE_LIVE_DUMP_H
#define PVARIUM_VIEWS_LIVE_LIVE_DUMP_H

#include "profile/efficiency.h"
#include "profile/lookups.h"
#include "views/live/live_job.h"

/* Zeroed, it gives a dump of all variables, by rank. */
struct live_selection {
    bool keeps_zeros;  /* as PVARIUM_DUMP_ALL */
    bool may_condense; /* its values, if the job is past its PVARIUM_DUMP_RANKS */
    bool is_last;      /* it is the job's own dump, even if ranks have yet to die */
    bool (*takes)(const char *pattern, const char *name);
    const char *pattern;
    const struct lookups *lookups;
};

/* The job has a rank that is seen. */
json_t *live_dump(const struct live_job *job, struct live_selection selection);

/* The key "calls" of its snapshot. */
json_t *live_calls(const struct live_job *job, const struct lookups *lookups);

/* And its key "largest_message". */
double live_largest_message(const struct live_job *job);

/* Of the ranks that are seen, from MPI_Init on. */
struct useful_time live_useful_time(const struct live_job *job);

#endif
