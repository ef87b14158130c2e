/* The MPI library's variables, as the recorder samples them. They are read only on the
 * application's threads, within its own calls of MPI. Each function takes the MPI_T lock as held.
 */
#ifndef PVARIUM_RUNTIME_RECORDER_PMPI_VARIABLES_H
#define PVARIUM_RUNTIME_RECORDER_PMPI_VARIABLES_H

#include "common/buffer.h"
#include "mpit/api/item.h"

#include <stdbool.h>

/* Adds the new ones to `descriptions` and reads them. Of the others it reads the pvars, and the
 * cvars if any has been written or `reads_all`. */
void pmpi_variables_refresh(struct buffer *descriptions, bool reads_all);

/* After a write. */
void pmpi_variables_refresh_cvar(const struct item *cvar);

/* From any thread. */
void pmpi_variables_put_readings(struct buffer *readings);
const struct item *pmpi_variables_find_cvar(const char *name);

#endif
