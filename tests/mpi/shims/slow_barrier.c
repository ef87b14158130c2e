/* Makes the MPI library's barrier take 30 ms or, with SLOW_BARRIER_JITTER=1, anything from 1 to 60
 * ms. */
#include <dlfcn.h>
#include <mpi.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

int PMPI_Barrier(MPI_Comm comm)
{
    /* Seven, so that the timed calls meet them all, whatever others come between. */
    static const useconds_t pauses[] = {30000, 1000, 60000, 1000, 60000, 1000, 60000};
    static int calls;
    const char *jitter = getenv("SLOW_BARRIER_JITTER");
    usleep(pauses[jitter && strcmp(jitter, "1") == 0 ? calls++ % 7 : 0]);
    return ((__typeof__(PMPI_Barrier) *)dlsym(RTLD_NEXT, "PMPI_Barrier"))(comm);
}
