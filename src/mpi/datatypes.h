/* The sizes of datatypes. Thread-safe. */
#ifndef PVARIUM_MPI_DATATYPES_H
#define PVARIUM_MPI_DATATYPES_H

#include "mpi/pmpi.h"

/* Asks the MPI library the first time, so the datatype must be valid. */
MPI_Count datatype_size(MPI_Datatype datatype);

/* Takes any handle. -1 unless the size has been asked for before. */
MPI_Count datatype_size_if_known(MPI_Datatype datatype);

/* Asks the MPI library anew. */
MPI_Count datatype_learn(MPI_Datatype datatype);

void datatype_forget(MPI_Datatype datatype);

#endif
