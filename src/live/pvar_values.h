/* The values of this rank's pvars, without the zeros that a dump leaves out. */
#ifndef PVARIUM_LIVE_PVAR_VALUES_H
#define PVARIUM_LIVE_PVAR_VALUES_H

#include "live/errand.h"
#include "recorder/sampler.h"

struct pvar_values {
    json_t *readings;   /* by tally_key */
    double collectives; /* the sum of the coll_ counters */
    struct errand caller;
};

struct pvar_values pvar_values_prepare(const struct provider_services *services);

/* What is not read keeps its last reading. */
struct refresh {
    bool calls_libraries;
    bool walks_ranks; /* reads what takes a step for each rank of the job */
};
void pvar_values_refresh(struct pvar_values *values, struct sampler *sampler, int ranks,
                         struct refresh refresh);

/* Borrowed, or NULL. */
json_t *pvar_values_find(const struct pvar_values *values, const char *var_class, const char *name);

#endif
