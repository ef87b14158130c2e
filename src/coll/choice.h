/* Chooses the algorithm of the application's collectives, and counts the choice once the call has
 * succeeded. Call these with the guard set. */
#ifndef PVARIUM_COLL_CHOICE_H
#define PVARIUM_COLL_CHOICE_H

#include "coll/order.h"

/* Does the collective. */
int choice_carry_out(const struct order *order);

/* For a collective that has only the host's call, after that, once `comm` is mapped. */
void choice_note_hosts(enum collective collective, MPI_Comm comm);

/* Collective over MPI_COMM_WORLD, whose ranks then share one private communicator for all their
 * others. Does nothing unless the settings may choose one of pvarium's own. */
void choice_prepare_world(void);

#endif
