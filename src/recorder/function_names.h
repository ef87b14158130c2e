/* The pvars of single MPI functions and algorithms go by their names: mpi_<function>_<figure> and
 * coll_<collective>_<algorithm>. */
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

static inline bool counts_algorithm(const char *provider, const char *name)
{
    return strcmp(provider, OWN_PROVIDER) == 0 && text_begins_with(name, "coll_");
}

/* There are hundreds of these, and a job uses few. */
static inline bool is_dumped_only_if_used(const char *provider, const char *name)
{
    return counts_algorithm(provider, name) || function_figure(provider, name);
}

#endif
