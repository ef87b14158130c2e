/* A job as its ranks' records show it from this node. Nothing here waits for a rank or disturbs
 * one. */
#ifndef PVARIUM_VIEWS_LIVE_LIVE_JOB_H
#define PVARIUM_VIEWS_LIVE_LIVE_JOB_H

#include "common/nearest.h"
#include "profile/rank_values.h"
#include "record/run_dir.h"

#include <jansson.h>
#include <stdbool.h>

enum job_state {
    JOB_STARTING,
    JOB_RUNNING,
    JOB_DEAD
};

struct live_job {
    char id[RUN_DIR_ID_SIZE];
    int directory;
    enum job_state state;
    struct job_facts facts;    /* zeros if no rank is seen */
    double time, seconds;      /* of the newest figures: since 1970, and since MPI_Init */
    struct rank_values *ranks; /* those that are seen, in order */
    int count;
    json_t *faults; /* a string for each file that was skipped */
    struct arena *arena;
};

/* An array of ids, in the order of their names. NULL, with the reason in `error`, if the directory
 * is refused. One that does not exist holds no jobs. */
json_t *live_job_ids(const char *root, struct text *error);

/* After false, errno is ENOENT if there is no such job, or none any more. */
bool live_job_open(struct live_job *job, const char *root, const char *id, struct text *error);
void live_job_close(struct live_job *job);

const char *live_job_state_name(const struct live_job *job);

/* The ranks that are seen, for the caller to clear. */
struct rangeset live_job_seen(const struct live_job *job);
json_t *live_job_ranks_to_json(const struct live_job *job);

/* Its program and arguments, with spaces between. */
void live_job_print_command(const struct live_job *job, struct text *text);

/* Offers the names of all ranks' cvars, and perhaps of their pvars. */
void live_job_offer_names(const struct live_job *job, bool with_pvars, struct nearest *nearest);

#endif
