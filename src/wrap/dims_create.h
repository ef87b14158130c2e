#ifndef PVARIUM_WRAP_DIMS_CREATE_H
#define PVARIUM_WRAP_DIMS_CREATE_H

/* MPI_Dims_create, over src/dims. */
int dims_create(int nnodes, int ndims, int *dims);

#endif
