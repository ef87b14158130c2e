/* The summary's lines on where the time went. */
#ifndef PVARIUM_PROFILE_DOCUMENT_MPI_TIME_H
#define PVARIUM_PROFILE_DOCUMENT_MPI_TIME_H

#include <jansson.h>

/* Prints nothing if no time was spent in MPI. */
void mpi_time_print(const json_t *dump);

#endif
