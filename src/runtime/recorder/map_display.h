#ifndef PVARIUM_RUNTIME_RECORDER_MAP_DISPLAY_H
#define PVARIUM_RUNTIME_RECORDER_MAP_DISPLAY_H

#include "runtime/recorder_interface.h"

/* Collective. The first rank prints the connection map on standard error. */
void map_display_print(const struct participants *participants);

#endif
