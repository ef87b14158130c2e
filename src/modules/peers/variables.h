/* The pvars by peer, and their totals. */
#ifndef PVARIUM_MODULES_PEERS_VARIABLES_H
#define PVARIUM_MODULES_PEERS_VARIABLES_H

#include "include/pvarium.h"

extern const struct pvarium_table peers_table;

#endif
