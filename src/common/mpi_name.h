#ifndef PVARIUM_COMMON_MPI_NAME_H
#define PVARIUM_COMMON_MPI_NAME_H

enum {
    MPI_NAME_SIZE = 96
};

/* Shortens the text of MPI_Get_library_version to "MPICH 4.0.2" or "Open MPI 4.1.4". Any other
 * MPI keeps its first line. */
void mpi_name_shorten(const char *library_version, char name[MPI_NAME_SIZE]);

#endif
