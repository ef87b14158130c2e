/* The category pvarium_map. */
#ifndef PVARIUM_MODULES_TRANSPORT_VARIABLES_H
#define PVARIUM_MODULES_TRANSPORT_VARIABLES_H

#include "include/pvarium.h"

/* PVARIUM_MAP */
enum map_mode {
    MAP_AUTO,
    MAP_OBSERVE,
    MAP_PROBE
};

/* PVARIUM_MAP_DISPLAY, as bits */
enum map_display {
    DISPLAY_NEVER,
    DISPLAY_AT_INIT,
    DISPLAY_AT_FINALIZE,
    DISPLAY_AT_BOTH
};

extern const struct pvarium_table map_table;

enum map_mode map_mode(void);
enum map_display map_display(void);

#endif
