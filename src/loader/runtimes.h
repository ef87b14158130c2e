/* Loads the runtime that fits the process's MPI. */
#ifndef PVARIUM_LOADER_RUNTIMES_H
#define PVARIUM_LOADER_RUNTIMES_H

#include "common/loader_interface.h"

#include <limits.h>
#include <stdbool.h>

/* At load time. */
void runtimes_note_start(void);

/* Says why if there is none, and the routes then stay as they are. */
void runtimes_serve(void *mpi_library, void *(*find)(const char *name));

/* NULL unless one serves. */
const struct runtime *runtimes_serving(void);

/* Whether one was looked for, and a line has said that the program runs unwatched. */
bool runtimes_have_failed(void);

void runtimes_locate(const char *program, char path[PATH_MAX]);

/* As pvarium_publish and pvarium_withdraw. */
int runtimes_publish(const struct pvarium_table *table, char *error, size_t error_size);
void runtimes_withdraw(const struct pvarium_table *table);

#endif
