/* Preloaded behind the provider, this tells when the MPI library's MPI_T is started. */
#include <dlfcn.h>
#include <mpi.h>
#include <stdio.h>

int PMPI_T_init_thread(int required, int *provided)
{
    puts("the MPI library's MPI_T starts");
    return ((int (*)(int, int *))dlsym(RTLD_NEXT, "PMPI_T_init_thread"))(required, provided);
}
