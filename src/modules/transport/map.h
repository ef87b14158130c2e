/* The life of this rank's share of the connection map. */
#ifndef PVARIUM_MODULES_TRANSPORT_MAP_H
#define PVARIUM_MODULES_TRANSPORT_MAP_H

#include "modules/transport/peer_table.h"

/* Collective over `comm`, a private copy of MPI_COMM_WORLD. Messages sent before it returns do not
 * show in the map, except the probes. */
void map_start(MPI_Comm comm, bool probe);

/* Takes the probes out again. */
void map_forget_probes(void);

/* NULL unless map_start has succeeded. It lasts, so that it can be read after MPI_Finalize. */
const struct peer_table *map_peer_table(void);

#endif
