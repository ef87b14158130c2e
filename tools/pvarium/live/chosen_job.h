/* How a command finds the job that it is meant for. Failures end the command with a message. */
#ifndef PVARIUM_TOOLS_LIVE_CHOSEN_JOB_H
#define PVARIUM_TOOLS_LIVE_CHOSEN_JOB_H

#include "views/live/live_job.h"

#include <argp.h>

/* Start from zero, or from `may_be_dead`. */
struct job_choice {
    const char *wanted; /* --job */
    bool may_be_dead;   /* if none runs and none is named, the newest dead one will do */
    char root[PATH_MAX], id[RUN_DIR_ID_SIZE];
};

/* A child parser whose input is a struct job_choice. */
extern const struct argp job_choice_parser;

/* The directory of jobs, by the environment, and their ids. */
json_t *chosen_job_list(char root[PATH_MAX]);

/* Makes the choice, and opens that job. It has a rank that is seen. */
void chosen_job_open(struct job_choice *choice, struct live_job *job);

/* Opens it anew. False if it has ended. */
bool chosen_job_reopen(const struct job_choice *choice, struct live_job *job);

/* "ranks 0-1 of 4", or "all 4 ranks". */
void chosen_job_print_sight(const struct live_job *job, struct text *text);

/* Says on standard error which files were skipped. */
void chosen_job_tell_faults(struct live_job *job);

/* And also if the job is dead, or not all in sight. */
void chosen_job_tell_limits(struct live_job *job);

/* For one of several jobs. Says why it fails, unless the job has just ended. */
bool chosen_job_open_or_skip(const char *root, const char *id, struct live_job *job);

#endif
