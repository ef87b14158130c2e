/* The life of this rank's share of the connection map. */
#ifndef PVARIUM_MODULES_TRANSPORT_MAP_H
#define PVARIUM_MODULES_TRANSPORT_MAP_H

#include "modules/module.h"
#include "modules/transport/peer_table.h"

/* PVARIUM_MAP_DISPLAY, as bits */
enum map_display {
    DISPLAY_NEVER,
    DISPLAY_AT_INIT,
    DISPLAY_AT_FINALIZE,
    DISPLAY_AT_BOTH
};

extern const struct module transport_module;

/* Before the module starts. */
void map_set_known_sends(struct known_sends known_sends);

/* Once it has: when all ranks want the map displayed. */
enum map_display map_agreed_display(void);

/* After a display in MPI_Init. Takes its probes out again, unless they were asked for. */
void map_forget_probes(void);

/* NULL unless the start has succeeded. It lasts, so that it can be read after MPI_Finalize. */
const struct peer_table *map_peer_table(void);

#endif
