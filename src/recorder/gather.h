#ifndef PVARIUM_RECORDER_GATHER_H
#define PVARIUM_RECORDER_GATHER_H

#include <jansson.h>
#include <mpi.h>

/* Collective. Takes each rank's report over, and merges them up a binomial tree. Returns the whole
 * on rank 0 and NULL elsewhere. A rank in trouble still sends and receives, so none is left
 * waiting; its share is just missing. */
json_t *gather_reports(json_t *report, void (*merge)(json_t **report, json_t *later),
                       MPI_Comm comm);

#endif
