/* Each runtime is named for an ABI and a version of the MPI library, as in "openmpi-4.1.4". */
#ifndef PVARIUM_COMMON_RUNTIME_NAMES_H
#define PVARIUM_COMMON_RUNTIME_NAMES_H

#include "common/text.h"

#include <limits.h>
#include <stdbool.h>

/* Beside libpvarium.so. */
#define RUNTIME_DIRECTORY "pvarium"

/* Finds the file PREFIX ABI-VERSION SUFFIX in a directory that best fits `wanted`: the newest of
 * that ABI that is not newer, or else the oldest. `wanted` may be an ABI alone, which takes the
 * newest. */
bool runtime_find_file(const char *directory, const char *prefix, const char *wanted,
                       const char *suffix, char path[PATH_MAX]);

/* From a name that mpi_name_shorten gave, for its own ABI. */
void runtime_name_of(const char *mpi_name, struct text *name);

#endif
