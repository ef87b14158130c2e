#ifndef PVARIUM_RECORDER_GATHER_H
#define PVARIUM_RECORDER_GATHER_H

#include <jansson.h>
#include <mpi.h>

/* Collective. Takes each rank's tally over, and merges them up a binomial tree. Returns the whole
 * on rank 0 and NULL elsewhere. A rank in trouble still sends and receives, so none is left
 * waiting; its share is just missing. */
json_t *gather_tallies(json_t *tally, MPI_Comm comm);

#endif
