#include "common/mpi_name.h"

#include <stdio.h>
#include <string.h>

void mpi_name_shorten(const char *library_version, char name[MPI_NAME_SIZE])
{
    char version[32];
    if (sscanf(library_version, "MPICH Version: %31s", version) == 1)
        snprintf(name, MPI_NAME_SIZE, "MPICH %s", version);
    else if (sscanf(library_version, "Open MPI v%31[^, ]", version) == 1)
        snprintf(name, MPI_NAME_SIZE, "Open MPI %s", version);
    else
        snprintf(name, MPI_NAME_SIZE, "%.*s", (int)strcspn(library_version, "\n"), library_version);
}
