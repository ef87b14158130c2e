/* The ranks of a 3-D stencil that is too large to run, 64 to a host. Their variables are those of a
 * real dump, with each rank's own times, place, neighbours and traffic. One rank is late. */
#ifndef PVARIUM_TOOLS_BENCH_SIMULATED_JOB_H
#define PVARIUM_TOOLS_BENCH_SIMULATED_JOB_H

#include "common/layout.h"
#include "profile/profile.h"

#include <stdint.h>

enum {
    SIMULATED_RANKS_PER_HOST = 64,
    SIMULATED_SITES = 20,
    SIMULATED_STEPS = 1000 /* a message goes to each neighbour in each */
};

struct simulated_job {
    int sides[3];
    int size, late_rank;
    struct arena arena;
    struct rank_value *model; /* the variables of the real dump, with their usual values */
    int model_count;
    struct layout hosts; /* this and the next are what each real rank holds for the map */
    uint64_t *addresses;
};

/* These end the program on a failure. */
void simulated_job_create(struct simulated_job *job, const char *model_path, const int sides[3]);

/* Adds what the rank has when the tree over all ranks begins. A host's first has its parts. */
void simulated_job_add_rank(const struct simulated_job *job, int rank, struct profile *profile);

#endif
