/* What all ranks of a communicator do together, straight through the host. */
#ifndef PVARIUM_HOST_TOGETHER_H
#define PVARIUM_HOST_TOGETHER_H

#include "host/host.h"

/* Collective. The host may run out of context ids, which is no error of the user's, so no handler
 * runs. On success it sets `*part`, whose errors return. */
bool host_split_quietly(MPI_Comm comm, int colour, MPI_Comm *part);

/* Collective: a private copy of MPI_COMM_WORLD, whose errors return. If a rank does not take part,
 * none of its own receives or collectives matches the others' messages. */
bool host_copy_world(MPI_Comm *copy);

enum {
    HOST_MOST_AGREED = 128
};

/* Collective: replaces each of at most HOST_MOST_AGREED numbers with its least over the ranks. */
void host_find_least(MPI_Comm comm, int64_t *numbers, int count);

/* Collective, and a barrier: the bits that every rank has set, or whether every rank says yes. */
unsigned host_common_bits(MPI_Comm comm, unsigned bits);
bool host_all_agree(MPI_Comm comm, bool yes);

/* The same on a communicator of the program, where only collectives are safe. It needs no heap. */
int host_poll_ranks(MPI_Comm comm, int size, int yes, int *all_say_yes);

#endif
