/* The private communicators that carry the messages of pvarium's algorithms. One serves all the
 * user's communicators whose ranks it holds, so that thousands of those need no more context ids.
 * Thread-safe. */
#ifndef PVARIUM_MODULES_COLLECTIVES_PARENT_H
#define PVARIUM_MODULES_COLLECTIVES_PARENT_H

#include "mpi/members.h"

#include <pthread.h>

struct parent {
    uint64_t id; /* the same on all its ranks, and not 0 */
    MPI_Comm comm;
    int rank, size;
    int node; /* its lowest rank on this node */

    /* Only this rank. The MPI library judges arguments there without running the user's handler. */
    MPI_Comm solo;
    pthread_mutex_t solo_lock;

    struct rankmap *world_ranks;
    uint64_t birth;
    unsigned generation;
    int references;
};

/* These two give a reference, or NULL. The second is an empty place for parent_create. */
struct parent *parent_holding(const struct members *members);
struct parent *parent_reserve(void);

/* Collective over `comm`. Fails on all ranks or on none. */
bool parent_create(struct parent *parent, uint64_t id, MPI_Comm comm,
                   const struct members *members);

/* Takes NULL. Unless `is_alive`, its session has ended and the MPI library must not be called. */
void parent_release(struct parent *parent, bool is_alive);

/* A tag that no other communicator of this process receives on, or -1. */
int parent_take_tag(void);
void parent_give_back_tag(int tag);

#endif
