#ifndef PVARIUM_MODULES_COLLECTIVES_AGREEMENT_H
#define PVARIUM_MODULES_COLLECTIVES_AGREEMENT_H

#include "mpi/team.h"

/* Collective. Where the ranks differ in a cvar of pvarium_coll, says so
 * and has them all use the MPI library's algorithm. */
void agreement_reach(struct team team);

#endif
