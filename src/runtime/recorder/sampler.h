/* Takes this rank's samples, from MPI_Init to MPI_Finalize. Thread-safe. */
#ifndef PVARIUM_RUNTIME_RECORDER_SAMPLER_H
#define PVARIUM_RUNTIME_RECORDER_SAMPLER_H

#include "modules/module.h"
#include "profile/rank_values.h"

#include <stdbool.h>

/* Local. It returns false when out of memory, and the rest may still be called. */
bool sampler_start(const struct job *job);
void sampler_stop(void);

/* Just after a table is published, and just before one goes. They do nothing while it does not run.
 */
void sampler_note_publication(void);
void sampler_note_withdrawal(const struct pvarium_table *table);

/* On a thread of the application's, where it may call MPI. The second reads all that there is, and
 * waits for libraries' callbacks. */
void sampler_refresh_mpi(void);
void sampler_refresh_all(void);

/* Calls `share` with a group's descriptions so far, and their number. If that returns true or is
 * NULL, samples name them by that number. */
void sampler_share_catalogs(bool (*share)(long long number, struct bytes descriptions,
                                          void *context),
                            void *context);

/* It calls neither MPI nor a library, and uses no heap. */
void sampler_take(struct buffer *sample);

/* A catalog_source for this rank's own sample, once the sampler has stopped. */
const struct catalog *sampler_find_catalog(uint64_t number, void *arena);

#endif
