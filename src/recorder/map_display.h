#ifndef PVARIUM_RECORDER_MAP_DISPLAY_H
#define PVARIUM_RECORDER_MAP_DISPLAY_H

#include <mpi.h>

/* Collective. Rank 0 prints the connection map on standard error. */
void map_display_print(MPI_Comm comm);

#endif
