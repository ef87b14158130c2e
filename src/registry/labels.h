/* MPI_T has no field for a unit or a provider, so both travel at the end of the description:
 * "Calls of MPI_Dims_create. [provider: pvarium; unit: calls]". */
#ifndef PVARIUM_REGISTRY_LABELS_H
#define PVARIUM_REGISTRY_LABELS_H

#define LABEL_PROVIDER " [provider: "
#define LABEL_UNIT "; unit: "
#define LABEL_END "]"

#define OWN_PROVIDER "pvarium"
#define HOST_PROVIDER "host" /* stands for no label */

#endif
