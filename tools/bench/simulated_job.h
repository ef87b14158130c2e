/* The ranks of a 3-D stencil that is too large to run, 64 to a host. Their variables are those of a
 * real dump, with each rank's own times, place, neighbours and traffic. One rank is late. */
#ifndef PVARIUM_BENCH_SIMULATED_JOB_H
#define PVARIUM_BENCH_SIMULATED_JOB_H

#include "common/layout.h"
#include "profile/document/terms.h"

enum {
    SIMULATED_RANKS_PER_HOST = 64,
    SIMULATED_STEPS = 1000 /* a message goes to each neighbour in each */
};

struct simulated_job {
    int sides[3];
    int late_rank;
    json_t *model;      /* the real dump */
    json_t *travelling; /* those of its variables that the ranks do not find alike */
    struct terms terms;
    struct layout hosts; /* this and the next are what each real rank holds for the map */
    uint64_t *addresses;
};

/* These end the program on a failure. */
void simulated_job_create(struct simulated_job *job, const char *model_path, const int sides[3]);

/* The contributions of a host's ranks, as they are when the tree over all ranks begins, but not yet
 * condensed. */
void simulated_job_run_host(const struct simulated_job *job, int host,
                            json_t *contributions[SIMULATED_RANKS_PER_HOST]);

#endif
