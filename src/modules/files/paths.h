/* The path of each open MPI file, as a text in the record's heap. Each gives that or ITEM_REST, and
 * 0 while nothing is profiled. */
#ifndef PVARIUM_MODULES_FILES_PATHS_H
#define PVARIUM_MODULES_FILES_PATHS_H

#include "mpi/pmpi.h"

#include <stdint.h>

uint32_t files_note_opened(MPI_File file, const char *name);

/* These take any handle. The second is for before it is closed. */
uint32_t files_path_of(MPI_File file);
uint32_t files_forget(const MPI_File *file);

#endif
