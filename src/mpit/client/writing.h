/* Writes cvars through MPI_T. Each function returns MPI_T's code. One that is bound to a
 * communicator is written on MPI_COMM_WORLD. */
#ifndef PVARIUM_MPIT_CLIENT_WRITING_H
#define PVARIUM_MPIT_CLIENT_WRITING_H

#include "mpit/client/catalog.h"

/* `text` is a string's value, or a number in plain decimal. */
int writing_of_text(const struct variable *cvar, const char *text);

/* `value` is from raw_value_of_cvar, even if that failed. */
int writing_of_raw_value(const char *name, const void *value);

#endif
