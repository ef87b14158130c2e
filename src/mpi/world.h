/* The group of the whole job, whether MPI_Init or a session has started MPI. */
#ifndef PVARIUM_MPI_WORLD_H
#define PVARIUM_MPI_WORLD_H

#include "mpi/pmpi.h"

/* Whether MPI_COMM_WORLD can be used. MPI_Finalized does not tell: MPICH 4.0 says true, and puts
 * the end off until the last session has ended. */
bool world_is_open(void);
void world_set_open(bool is_open);

/* Whether this process has had to do with spawned, spawning or connected ones. */
bool world_has_met_outsiders(void);
void world_note_outsiders(void);

/* Whether MPI_Init or a session has MPI open, without which no group can be mapped. */
bool world_has_opener(void);

/* Not 0 while just one of MPI_Init and the sessions has MPI open, so that all objects are of that
 * one. It changes whenever any of them begins or ends. */
unsigned world_sole_generation(void);

/* Returns false if there is none. After true, the caller owes a world_give_back. */
bool world_borrow(MPI_Group *world);
void world_give_back(MPI_Group world);

#if HAS_MPI_4_CALLS
/* Just after a session has begun, and just before it ends. */
void world_add_session(MPI_Session session);
void world_remove_session(MPI_Session session);
#endif

#endif
