/* A job as its snapshots show it from this node. Nothing here waits for a rank or disturbs one. */
#ifndef PVARIUM_VIEWS_LIVE_LIVE_JOB_H
#define PVARIUM_VIEWS_LIVE_LIVE_JOB_H

#include "common/nearest.h"
#include "common/rangeset.h"
#include "record/run_dir.h"

#include <jansson.h>

struct live_rank {
    int rank;
    json_t *head, *contacts; /* the documents of its file; the second only if it was asked for */
    double age;              /* of the file, in seconds */
    bool is_alive;
};

enum job_state {
    JOB_STARTING,
    JOB_RUNNING,
    JOB_DEAD
};

struct live_job {
    char id[RUN_DIR_ID_SIZE];
    int directory;
    enum job_state state;
    int size;                /* of its MPI_COMM_WORLD; 0 if no rank is seen */
    const json_t *facts;     /* the "job" object of a dump, or NULL likewise */
    double time, seconds;    /* of the newest snapshot: since 1970, and since MPI_Init */
    struct live_rank *ranks; /* those that are seen, in order */
    int count;
    json_t *faults; /* a string for each file that was skipped */
    json_t *catalogs;
};

enum job_depth {
    JOB_HEADS = 1,
    JOB_CONTACTS = 2
};

/* An array of ids, in the order of their names. NULL, with the reason in `error`, if the directory
 * is refused. One that does not exist holds no jobs. */
json_t *live_job_ids(const char *root, struct text *error);

/* After false, errno is ENOENT if there is no such job, or none any more. */
bool live_job_open(struct live_job *job, const char *root, const char *id, enum job_depth depth,
                   struct text *error);
void live_job_close(struct live_job *job);

const char *live_job_state_name(const struct live_job *job);

/* The ranks that are seen, for the caller to clear. False when out of memory. */
bool live_job_add_ranks(const struct live_job *job, struct rangeset *ranks);
json_t *live_job_ranks_to_json(const struct live_job *job);

/* Its program and arguments, with spaces between. */
void live_job_print_command(const struct live_job *job, struct text *text);

/* What a rank's variables are: an object from tally_key to the description. `section` is "pvars" or
 * "cvars". Borrowed, or NULL with a fault. */
const json_t *live_job_catalog(struct live_job *job, const struct live_rank *rank,
                               const char *section);

/* Offers the names in the catalogs of all ranks. */
void live_job_offer_names(struct live_job *job, const char *section, struct nearest *nearest);

/* An array of the first `most` documents of the rank's file of cvars, or NULL with a fault. */
json_t *live_job_read_cvars(struct live_job *job, const struct live_rank *rank, size_t most);

#endif
