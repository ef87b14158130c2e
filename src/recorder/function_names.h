/* The pvars of single MPI functions go by their names: mpi_<function>_<figure>. */
#ifndef PVARIUM_RECORDER_FUNCTION_NAMES_H
#define PVARIUM_RECORDER_FUNCTION_NAMES_H

#include "registry/labels.h"
#include "util/text.h"

#define FUNCTION_PREFIX "mpi_"

/* The pvar's figure, such as "time", or NULL if it is not of that kind. */
static inline const char *function_figure(const char *provider, const char *name)
{
    if (strcmp(provider, OWN_PROVIDER) != 0 || !text_begins_with(name, FUNCTION_PREFIX))
        return NULL;
    const char *last = strrchr(name + strlen(FUNCTION_PREFIX), '_');
    return last ? last + 1 : NULL;
}

#endif
