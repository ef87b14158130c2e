#ifndef PVARIUM_MODULES_SITES_VARIABLES_H
#define PVARIUM_MODULES_SITES_VARIABLES_H

#include "include/pvarium.h"

extern const struct pvarium_table sites_table;

#endif
