/* Reads all variables of this rank into a tally. MPI_T must be initialised throughout. */
#ifndef PVARIUM_RECORDER_SAMPLER_H
#define PVARIUM_RECORDER_SAMPLER_H

#include <jansson.h>

/* Starts the pvars whose value builds up over time. Returns NULL on failure. */
struct sampler *sampler_start(void);

/* Starts those that a library has published since, for the first time or again. */
void sampler_catch_up(struct sampler *sampler);

/* Reads a library's variables now, in case they are gone at the end. */
void sampler_keep_values(struct sampler *sampler, const char *provider);

/* Frees the sampler. NULL gives NULL. */
json_t *sampler_finish(struct sampler *sampler, int rank);

#endif
