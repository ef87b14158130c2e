#ifndef PVARIUM_MODULES_DIMS_HOOKS_H
#define PVARIUM_MODULES_DIMS_HOOKS_H

/* MPI_Dims_create, over src/modules/dims. */
int dims_create(int nnodes, int ndims, int *dims);

#endif
