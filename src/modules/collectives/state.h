/* What pvarium's algorithms keep on one intracommunicator. Its collectives come one at a time, so
 * it needs no lock. Its ranks make it in the same call, and must drop it between the same two.
 */
#ifndef PVARIUM_MODULES_COLLECTIVES_STATE_H
#define PVARIUM_MODULES_COLLECTIVES_STATE_H

#include "common/layout.h"
#include "modules/collectives/algorithms/segment.h"
#include "modules/collectives/cache.h"
#include "modules/collectives/parent.h"
#include "mpi/comm.h"

enum {
    COLL_ELEMENT_BITS = 3
};

struct coll_state {
    struct parent *parent; /* NULL on all ranks if only the MPI library's algorithms can run */
    int tag;
    struct address *addresses;
    struct layout layout;
    struct group everyone, node;

    /* For the MPI library's call on the node, if there are several nodes. May be MPI_COMM_NULL. */
    MPI_Comm node_comm;
    enum {
        SEGMENT_UNTRIED,
        SEGMENT_READY,
        SEGMENT_LACKING
    } segment_state;
    struct segment segment;

    /* Predefined datatypes, each with an operation that the MPI library has accepted for it. */
    struct element elements[1 << COLL_ELEMENT_BITS];
    struct coll_cache cache;

    uint64_t calls, next_vote; /* for gpu.h */
    bool has_gpu;
};

/* Collective. Sets state->coll, except while the communicator is being freed, or if a rank
 * lacks the memory for it or for the map in its state. Returns an MPI error code, and has run the
 * error handler for it. */
int coll_state_create(MPI_Comm comm, struct comm_state *state, bool is_mapped);

/* Each takes any handle. The second is for one that ended with its session, unfreed. */
void coll_state_destroy(MPI_Comm comm);
void coll_state_abandon(MPI_Comm comm);

/* Calls `end`. Meanwhile, attributes' destructors get the MPI library's algorithms and make no new
 * state.
 */
int coll_state_end_comm(MPI_Comm *comm, int (*end)(MPI_Comm *));

#endif
