/* MPICH's thread communicators, whose ranks are threads. They exist
 * from version 4.2 on. */
#include "mpi/cache.h"
#include "mpi/comm.h"
#include "mpi/guard.h"
#include "mpi/mode.h"
#include "mpi/private_comm.h"
#include "mpi/world.h"
#include "mpit/api/objects.h"
#include "runtime/coordination.h"
#include "runtime/wrappers/extensions.h"

#include <stdlib.h>

/* No call tells another process's number. NULL unless all have pvarium, and can be asked. */
static int *gather_threads(MPI_Comm parent, int threads)
{
    const struct comm_state *state = world_has_met_outsiders() ? comm_state_of(parent) : NULL;
    if (!coordination_is_running() || (state && state->peers.outsiders > 0))
        return NULL;
    int size, have_room = false;
    pmpi.Comm_size(parent, &size);
    int *threads_of = calloc((size_t)size, sizeof *threads_of);
    if (pmpi_poll_ranks(parent, size, threads_of != NULL, &have_room) == MPI_SUCCESS && have_room &&
        pmpi.Allgather(&threads, 1, MPI_INT, threads_of, 1, MPI_INT, parent) == MPI_SUCCESS)
        return threads_of;
    free(threads_of);
    return NULL;
}

static int init_threads(MPI_Comm parent, int threads, MPI_Comm *made)
{
    __typeof__(init_threads) *theirs = pmpi_function("PMPIX_Threadcomm_init");
    enum guard outer = guard_enter();
    int status = theirs(parent, threads, made);
    if (guard_has_succeeded(status)) {
        /* Its threads call MPI at once, whatever the thread level says. */
        traffic_note_thread_level(MPI_THREAD_MULTIPLE);
        int *threads_of = gather_threads(parent, threads);
        comm_note_threads(*made, parent, threads_of);
        cache_forget_comm(*made);
        free(threads_of);
    }
    guard_leave(status, outer);
    return status;
}

static int free_threads(MPI_Comm *comm)
{
    if (comm && comm_has_threads(*comm)) {
        mpit_comm_ends(*comm);
        comm_forget(*comm);
        cache_forget_comm(*comm);
    }
    __typeof__(free_threads) *theirs = pmpi_function("PMPIX_Threadcomm_free");
    return theirs(comm);
}

const struct extension threadcomm_extensions[] = {
    {"MPIX_Threadcomm_init", (any_function *)init_threads},
    {"MPIX_Threadcomm_free", (any_function *)free_threads},
    {0}};
