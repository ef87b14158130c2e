/* Reads all variables of this rank into a tally. MPI_T must be initialised throughout. */
#ifndef PVARIUM_RUNTIME_RECORDER_SAMPLER_H
#define PVARIUM_RUNTIME_RECORDER_SAMPLER_H

#include "mpit/client/catalog.h"

/* Starts the pvars whose value builds up over time. Returns NULL on failure. */
struct sampler *sampler_start(void);

/* Starts those that a library has published since, for the first time or again. */
void sampler_catch_up(struct sampler *sampler);

/* Reads a library's variables now, in case they are gone at the end. */
void sampler_keep_values(struct sampler *sampler, const char *provider);

/* Reads the pvars as they are now, except those that are too bulky for a job of this size. */
struct sampler_visitor {
    void (*visit)(const struct variable *pvar, json_t *reading, void *context);
    void *context;
    const char *left_out; /* a name, or "" */
};
void sampler_visit_pvars(struct sampler *sampler, struct sampler_visitor visitor);

/* Whether it is a zero that a dump leaves out by default. */
bool sampler_is_idle_figure(const struct variable *variable, const json_t *reading);

struct sampling {
    int rank;
    bool keeps_zeros; /* of the pvars of single MPI functions */
};

/* Frees the sampler. NULL gives NULL. */
json_t *sampler_finish(struct sampler *sampler, struct sampling sampling);

#endif
