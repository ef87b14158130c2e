/* MPI_T has no field for a unit or a provider, so both travel at the end of the description:
 * "Calls of MPI_Dims_create. [provider: pvarium; unit: calls]". */
#ifndef PVARIUM_MPIT_REGISTRY_LABELS_H
#define PVARIUM_MPIT_REGISTRY_LABELS_H

#include <stdbool.h>
#include <string.h>

#define LABEL_PROVIDER " [provider: "
#define LABEL_UNIT "; unit: "
#define LABEL_END "]"

/* Nor has it one for a cvar's range, or for its being fixed. These sentences come just before. */
#define LABEL_RANGE " It takes "
#define LABEL_FIXED " It cannot be set after MPI_Init."

#define OWN_PROVIDER "pvarium"
#define PROVIDER_OF_MPI "host" /* stands for no label */

static inline bool provider_is_own(const char *provider)
{
    return strcmp(provider, OWN_PROVIDER) == 0;
}

static inline bool provider_is_pmpi(const char *provider)
{
    return strcmp(provider, PROVIDER_OF_MPI) == 0;
}

#endif
