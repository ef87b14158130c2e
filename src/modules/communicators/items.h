/* What each communicator goes by in the record: its name, or else the site that made it. */
#ifndef PVARIUM_MODULES_COMMUNICATORS_ITEMS_H
#define PVARIUM_MODULES_COMMUNICATORS_ITEMS_H

#include "mpi/pmpi.h"

#include <stdint.h>

/* Takes any handle, and gives 0 for one that is not known to be valid. */
uint32_t comm_item_of(MPI_Comm comm);

/* The same, but 0 while nothing is profiled. */
uint32_t comm_item_if_profiled(MPI_Comm comm);

/* A site of 0 forgets it. */
void comm_item_note_maker(MPI_Comm comm, uint32_t site);

#endif
