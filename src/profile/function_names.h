/* The pvars of single MPI functions and algorithms go by their names: mpi_<function>_<figure> and
 * coll_<collective>_<algorithm>. */
#ifndef PVARIUM_PROFILE_FUNCTION_NAMES_H
#define PVARIUM_PROFILE_FUNCTION_NAMES_H

#include "common/text.h"
#include "mpit/registry/labels.h"

#include <stdio.h>

#define FUNCTION_PREFIX "mpi_"

enum {
    FUNCTION_NAME_SIZE = 64
};

/* The pvar's figure, such as "time", or NULL if it is not of that kind. */
static inline const char *function_figure(const char *provider, const char *name)
{
    if (!provider_is_own(provider) || !text_begins_with(name, FUNCTION_PREFIX))
        return NULL;
    const char *last = strrchr(name + strlen(FUNCTION_PREFIX), '_');
    return last ? last + 1 : NULL;
}

/* From the name of a pvar that has a figure, that of the same function's other figure. */
static inline void function_pvar_name(const char *pvar, const char *figure,
                                      char name[FUNCTION_NAME_SIZE])
{
    snprintf(name, FUNCTION_NAME_SIZE, "%.*s_%s", (int)(strrchr(pvar, '_') - pvar), pvar, figure);
}

/* Likewise, the function as MPI spells it. */
static inline void function_mpi_name(const char *pvar, char name[FUNCTION_NAME_SIZE])
{
    const char *stem = pvar + strlen(FUNCTION_PREFIX);
    snprintf(name, FUNCTION_NAME_SIZE, "MPI_%.*s", (int)(strrchr(stem, '_') - stem), stem);
    char *initial = name + strlen("MPI_");
    if (*initial >= 'a' && *initial <= 'z')
        *initial = (char)(*initial - 'a' + 'A');
}

/* By its name as MPI spells it. */
static inline bool function_is_about_files(const char *function)
{
    return text_begins_with(function, "MPI_File_");
}

static inline bool counts_algorithm(const char *provider, const char *name)
{
    return provider_is_own(provider) && text_begins_with(name, "coll_");
}

/* There are hundreds of these, and a job uses few. */
static inline bool is_dumped_only_if_used(const char *provider, const char *name)
{
    return counts_algorithm(provider, name) || function_figure(provider, name);
}

#endif
