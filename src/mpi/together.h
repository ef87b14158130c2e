/* What all ranks of a communicator do together, straight through the host. */
#ifndef PVARIUM_MPI_TOGETHER_H
#define PVARIUM_MPI_TOGETHER_H

#include "mpi/pmpi.h"

/* Collective. The host may run out of context ids, which is no error of the user's, so no handler
 * runs. On success it sets `*part`, whose errors return. */
bool pmpi_split_quietly(MPI_Comm comm, int colour, MPI_Comm *part);

/* Collective: a private copy of MPI_COMM_WORLD, whose errors return. If a rank does not take part,
 * none of its own receives or collectives matches the others' messages. */
bool pmpi_copy_world(MPI_Comm *copy);

enum {
    MOST_AGREED = 128
};

/* Collective: replaces each of at most MOST_AGREED numbers with its least over the ranks. */
void pmpi_find_least(MPI_Comm comm, int64_t *numbers, int count);

/* Collective, and a barrier: the bits that every rank has set, or whether every rank says yes. */
unsigned pmpi_common_bits(MPI_Comm comm, unsigned bits);
bool pmpi_all_agree(MPI_Comm comm, bool yes);

/* The same on a communicator of the program, where only collectives are safe. It needs no heap. */
int pmpi_poll_ranks(MPI_Comm comm, int size, int yes, int *all_say_yes);

#endif
