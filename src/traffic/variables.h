/* The traffic variables that belong to no single function. */
#ifndef PVARIUM_TRAFFIC_VARIABLES_H
#define PVARIUM_TRAFFIC_VARIABLES_H

#include "include/pvarium.h"

#define TRAFFIC_CVAR "PVARIUM_TRAFFIC"

extern const struct pvarium_table traffic_table;

#endif
