/* How many communicators of each kind this rank has used, freed ones included. A kind is one line
 * of text. The roster is bounded, and what does not fit is only counted. */
#ifndef PVARIUM_MPI_COMM_TABLE_H
#define PVARIUM_MPI_COMM_TABLE_H

#include "common/text.h"

#include <stdint.h>

/* Written by roster.c alone. */
extern uint64_t comm_table_unlisted;

/* Counts one communicator, and returns the counter that it went to. Takes `kind` over, which may
 * be NULL. */
uint64_t *comm_table_add(char *kind);

/* Takes that back, as when the communicator changes its name. */
void comm_table_retract(uint64_t *counter);

/* A line for each kind, after its count and a tab. Takes no lock and allocates nothing. */
void comm_table_print(struct text *text);

#endif
