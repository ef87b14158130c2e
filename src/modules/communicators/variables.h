#ifndef PVARIUM_MODULES_COMMUNICATORS_VARIABLES_H
#define PVARIUM_MODULES_COMMUNICATORS_VARIABLES_H

#include "include/pvarium.h"

extern const struct pvarium_table communicators_table;

/* The length of a pvar with a value for each peer of its communicator. */
pvarium_length_function comm_count_peers;

#endif
