/* The path and the communicator of each open MPI file, as items of the record's heap. Both are 0
 * while nothing is profiled. */
#ifndef PVARIUM_MODULES_FILES_PATHS_H
#define PVARIUM_MODULES_FILES_PATHS_H

#include "mpi/pmpi.h"

#include <stdint.h>

/* Returns the path. */
uint32_t files_note_opened(MPI_File file, const char *name, uint32_t comm);

/* These take any handle. The second is for before it is closed. */
void files_describe(MPI_File file, uint32_t *path, uint32_t *comm);
void files_forget(const MPI_File *file, uint32_t *path, uint32_t *comm);

#endif
