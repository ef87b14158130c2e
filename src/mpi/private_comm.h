/* The making of pvarium's private communicators from the program's. */
#ifndef PVARIUM_MPI_PRIVATE_COMM_H
#define PVARIUM_MPI_PRIVATE_COMM_H

#include "mpi/pmpi.h"

#include <stdbool.h>

/* Collective. The MPI library may run out of context ids, which is no error of the user's, so no
 * handler runs. On success it sets `*part`, whose errors return. */
bool pmpi_split_quietly(MPI_Comm comm, int colour, MPI_Comm *part);

/* Collective: a private copy of MPI_COMM_WORLD, whose errors return. If a rank does not take part,
 * none of its own receives or collectives matches the others' messages. */
bool pmpi_copy_world(MPI_Comm *copy);

/* Collective over a communicator of the program, where no message of ours is safe: whether every
 * rank says yes. It needs no heap. */
int pmpi_poll_ranks(MPI_Comm comm, int size, int yes, int *all_say_yes);

#endif
