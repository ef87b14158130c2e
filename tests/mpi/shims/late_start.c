/* Behind the provider: Open MPI's rank 0 is late for the provider's first step in MPI_Init. */
#include <dlfcn.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

int PMPI_Comm_get_parent(void *parent)
{
    const char *rank = getenv("OMPI_COMM_WORLD_RANK");
    if (rank && strcmp(rank, "0") == 0)
        usleep(300000);
    return ((int (*)(void *))dlsym(RTLD_NEXT, "PMPI_Comm_get_parent"))(parent);
}
