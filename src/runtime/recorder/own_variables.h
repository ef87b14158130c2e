/* The variables of pvarium and of libraries, as the recorder samples them. Each function but the
 * last takes the MPI_T lock as held. */
#ifndef PVARIUM_RUNTIME_RECORDER_OWN_VARIABLES_H
#define PVARIUM_RUNTIME_RECORDER_OWN_VARIABLES_H

#include "common/buffer.h"
#include "modules/module.h"
#include "mpit/api/item.h"
#include "runtime/recorder/worker.h"

/* Adds what has been published since, for the first time or again, to `descriptions`. It starts the
 * pvars that build up over time, and calls no library. On a thread of the application's. */
void own_variables_catch_up(const struct job *job, struct buffer *descriptions);

/* Just before a table is withdrawn: keeps the values that it has. */
void own_variables_keep(const struct pvarium_table *table);

/* One for each description. A library's callback has its last answer. */
void own_variables_put_readings(struct buffer *readings);

/* NULL if there is none. `worker` is set if writing it runs a library's callback. */
const struct item *own_variables_find_cvar(const char *name, struct worker **worker);

/* Without the lock. Asks the callbacks of the libraries that have this worker, on its thread. With
 * NULL it asks all, and also those that may call MPI. */
void own_variables_call_libraries(const struct worker *worker);

/* Before the sampler starts anew. */
void own_variables_forget(void);

#endif
