/* The values of this rank's pvars, without the zeros that a dump leaves out. */
#ifndef PVARIUM_RUNTIME_LIVE_PVAR_VALUES_H
#define PVARIUM_RUNTIME_LIVE_PVAR_VALUES_H

#include "runtime/live/errand.h"
#include "runtime/recorder/sampler.h"

enum {
    PVAR_CALLERS = 16
};

struct pvar_values {
    json_t *readings;   /* by tally_key */
    double collectives; /* the sum of the coll_ counters */
    const struct provider_services *services;
    /* One for each library, so that its locks hold up no other's. Past the last, they share. */
    struct errand callers[PVAR_CALLERS];
    json_t *caller_by_provider;
};

struct pvar_values pvar_values_prepare(const struct provider_services *services);

/* What is not read keeps its last reading. */
struct refresh {
    bool calls_libraries;
    bool walks_ranks; /* reads what takes a step for each rank of the job */
};
void pvar_values_refresh(struct pvar_values *values, struct sampler *sampler,
                         struct refresh refresh);

/* Returns whether they have all ended. */
bool pvar_values_end_errands(struct pvar_values *values);

void pvar_values_clear(struct pvar_values *values);

/* Borrowed, or NULL. */
json_t *pvar_values_find(const struct pvar_values *values, const char *var_class, const char *name);

#endif
