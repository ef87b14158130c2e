/* Chooses the algorithm of the application's collectives, and counts the choice once the call has
 * succeeded. Call these with the guard set. */
#ifndef PVARIUM_MODULES_COLLECTIVES_CHOICE_H
#define PVARIUM_MODULES_COLLECTIVES_CHOICE_H

#include "common/compiler.h"
#include "modules/collectives/order.h"
#include "mpi/cache.h"
#include "mpi/mode.h"

ALWAYS_INLINE struct comm_state *choice_state_if_mapped(MPI_Comm comm)
{
    return cache_state_of(traffic_is_serial() ? &serial_cache : NULL, comm);
}

/* Does the collective. `state` is what the function above gives. */
int choice_carry_out(const struct order *order, struct comm_state *state);

/* For a collective that has only the MPI library's call, after that, once `comm` is mapped. */
void choice_note_pmpi(enum collective collective, MPI_Comm comm);

/* Collective over MPI_COMM_WORLD, whose ranks then share one private communicator for all their
 * others. Does nothing unless the settings may choose one of pvarium's own. */
void choice_prepare_world(void);

#endif
