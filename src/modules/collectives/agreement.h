#ifndef PVARIUM_MODULES_COLLECTIVES_AGREEMENT_H
#define PVARIUM_MODULES_COLLECTIVES_AGREEMENT_H

#include "mpi/pmpi.h"

/* Collective over a private communicator. Where its ranks differ in a cvar of pvarium_coll, says so
 * and has them all use the host's algorithm. */
void agreement_reach(MPI_Comm comm);

#endif
