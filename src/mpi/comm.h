/* What pvarium keeps for each communicator that is in use. Thread-safe. A state is good until its
 * communicator is freed. */
#ifndef PVARIUM_MPI_COMM_H
#define PVARIUM_MPI_COMM_H

#include "include/pvarium.h"
#include "mpi/members.h"
#include "mpi/neighbours.h"

#include <pthread.h>

struct comm_state {
    struct members peers; /* of an intercommunicator, the remote group */
    bool is_inter;
    int rank, size; /* in the local group; of processes, even if the ranks are threads */
    uint64_t *_Atomic comm_table_counter;
    _Atomic uint32_t item; /* in the record's heap, or 0 until it is used under its present name */
    struct neighbours *neighbours; /* set by the first collective that needs them */
    struct coll_state
        *coll; /* src/modules/collectives owns it, and drops it before the state goes */
    pthread_t mapped_by;
    _Atomic int duplicates; /* the further handles that share the state of a thread communicator */
};

/* Maps the communicator on first use, so it must be valid. NULL if that fails. */
struct comm_state *comm_state_of(MPI_Comm comm);

/* These take any handle, and give NULL for one that they do not know to be valid. The first takes
 * no lock and allocates nothing. The second also maps one that comm_note_made has seen. */
struct comm_state *comm_state_if_mapped(MPI_Comm comm);
struct comm_state *comm_state_if_known(MPI_Comm comm);

/* As members_world_rank, for a thread under which the communicator may be freed. It takes any
 * handle, and never waits, so a signal handler may call it. */
int comm_world_rank_for_bystander(MPI_Comm comm, int rank);

/* Likewise, but it waits, and gives -1 unless the communicator has that item or `item` is 0. */
int comm_world_rank_if_named(MPI_Comm comm, int rank, uint32_t item);

void comm_note_made(MPI_Comm comm);
void comm_note_renamed(MPI_Comm comm);
void comm_forget(MPI_Comm comm);

/* After comm_note_made, for MPI_Comm_idup. Its making may be under way until it is mapped or freed.
 */
void comm_note_promised(MPI_Comm comm);
bool comm_may_be_under_way(void);

/* For a thread communicator, made from `parent`. `threads_of` is as for members_make_threads. */
void comm_note_threads(MPI_Comm comm, MPI_Comm parent, const int *threads_of);
bool comm_has_threads(MPI_Comm comm);

/* Each of its threads makes the duplicate, while others may be using it already. */
void comm_note_duplicate_of_threads(MPI_Comm comm, MPI_Comm original);

/* Only if this thread mapped it, and so not if the handle has gone to another thread. */
void comm_forget_own(MPI_Comm comm);

/* The length of a pvar with a value for each peer of its communicator. */
pvarium_length_function comm_count_peers;

#endif
