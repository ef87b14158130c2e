/* The category pvarium_map. */
#ifndef PVARIUM_MODULES_TRANSPORT_VARIABLES_H
#define PVARIUM_MODULES_TRANSPORT_VARIABLES_H

#include "include/pvarium.h"
#include "modules/transport/map.h"

/* PVARIUM_MAP */
enum map_mode {
    MAP_AUTO,
    MAP_OBSERVE,
    MAP_PROBE
};

extern const struct pvarium_table map_table;

enum map_mode map_mode(void);
enum map_display map_display(void);
int map_most_hosts(void);

#endif
