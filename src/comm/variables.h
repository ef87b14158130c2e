#ifndef PVARIUM_COMM_VARIABLES_H
#define PVARIUM_COMM_VARIABLES_H

#include "include/pvarium.h"

extern const struct pvarium_table comm_table;

/* The length of a pvar with a value for each peer of its communicator. */
pvarium_length_function comm_count_peers;

#endif
