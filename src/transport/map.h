/* The connection map: its set-up, and its category of variables. */
#ifndef PVARIUM_TRANSPORT_MAP_H
#define PVARIUM_TRANSPORT_MAP_H

#include "host/host.h"
#include "include/pvarium.h"

enum map_mode {
    MAP_AUTO,
    MAP_OBSERVE,
    MAP_PROBE
};

extern const struct pvarium_table map_table;

/* The value of PVARIUM_MAP. */
enum map_mode map_mode(void);

/* Collective over `comm`, a private copy of MPI_COMM_WORLD. Messages sent before it returns do not
 * show in the map, except the probes. */
void map_start(MPI_Comm comm, bool probe);

#endif
