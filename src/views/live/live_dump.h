/* A dump made from the records of a job. */
#ifndef PVARIUM_VIEWS_LIVE_LIVE_DUMP_H
#define PVARIUM_VIEWS_LIVE_LIVE_DUMP_H

#include "profile/source.h"
#include "views/live/live_job.h"

/* Zeroed, it gives a dump of all variables, by rank. */
struct live_selection {
    bool keeps_zeros;  /* as PVARIUM_DUMP_ALL */
    bool may_condense; /* its values, if the job is past its PVARIUM_DUMP_RANKS */
    bool is_last;      /* it is the job's own dump, even if ranks have yet to die */
    bool (*takes)(const char *pattern, const char *name);
    const char *pattern;
    source_finder *find_source;
};

/* The job has a rank that is seen. */
json_t *live_dump(const struct live_job *job, struct live_selection selection);

#endif
