/* How many communicators of each kind this rank has used, freed ones included. The table is
 * bounded, and what does not fit is only counted. */
#ifndef PVARIUM_MPI_COMM_TABLE_H
#define PVARIUM_MPI_COMM_TABLE_H

#include "mpi/pmpi.h"

#include <stdbool.h>
#include <stdint.h>

struct comm_kind {
    bool is_inter;
    int size, outside;
    const char *form;
    char name[MPI_MAX_OBJECT_NAME];
    char members[];
};

/* Written by comm_table.c alone. */
extern uint64_t comm_table_unlisted;

/* Counts one communicator, and returns the counter that it went to. Takes `kind` over, which may
 * be NULL. */
uint64_t *comm_table_add(struct comm_kind *kind);

/* Takes that back, as when the communicator changes its name. */
void comm_table_retract(uint64_t *counter);

/* NULL past the last. Takes no lock and allocates nothing. */
const struct comm_kind *comm_table_at(int index, uint64_t *count);

#endif
