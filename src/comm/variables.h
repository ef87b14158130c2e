#ifndef PVARIUM_COMM_VARIABLES_H
#define PVARIUM_COMM_VARIABLES_H

#include "include/pvarium.h"

extern const struct pvarium_table comm_table;

#endif
