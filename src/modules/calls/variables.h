/* The traffic variables that belong to no single function. */
#ifndef PVARIUM_MODULES_CALLS_VARIABLES_H
#define PVARIUM_MODULES_CALLS_VARIABLES_H

#include "include/pvarium.h"

extern const struct pvarium_table traffic_table;

#endif
