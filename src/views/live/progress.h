/* How far a requested change has come, as the ranks in sight tell it. */
#ifndef PVARIUM_VIEWS_LIVE_PROGRESS_H
#define PVARIUM_VIEWS_LIVE_PROGRESS_H

#include "record/change.h"
#include "views/live/live_job.h"

#include <stdint.h>

struct progress {
    int applied, overtaken, refused; /* numbers of ranks */
    bool may_be_more;                /* ranks out of sight may have taken it */
    bool is_settled;                 /* on all ranks of the job, in sight or not */
    bool is_final;                   /* nothing more will be heard of it */
    struct verdict refusal;          /* the first, if its outcome is one */
};

struct progress progress_of(const struct live_job *job, int64_t id);

/* How many changes the job knows of, and the greatest id among them. */
struct history {
    size_t count;
    int64_t last_id;
};
struct history progress_history(const struct live_job *job);

#endif
