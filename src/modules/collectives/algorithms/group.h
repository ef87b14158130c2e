/* Some ranks of a communicator, reached through a private parent that others may share. Each
 * function returns an MPI error code, and none runs an error handler. */
#ifndef PVARIUM_MODULES_COLLECTIVES_ALGORITHMS_GROUP_H
#define PVARIUM_MODULES_COLLECTIVES_ALGORITHMS_GROUP_H

#include "modules/collectives/algorithms/task.h"

/* A rank of the parent, and the tag that it has set aside for this communicator. */
struct address {
    int rank, tag;
};

struct group {
    MPI_Comm parent;
    const struct address *addresses; /* by rank of the communicator */
    const int *members;              /* ranks of the communicator, or NULL for all */
    int size, rank;
};

/* A negative peer is nobody. */
struct parcel {
    void *buffer;
    MPI_Count count;
    int peer;
};

/* These block, since MPICH raises the error of a request on MPI_COMM_WORLD. */
int group_send(const struct group *group, MPI_Datatype datatype, struct parcel parcel);
int group_receive(const struct group *group, MPI_Datatype datatype, struct parcel parcel);

/* The functions below take counts that fit an int. */
int group_exchange(const struct group *group, MPI_Datatype datatype, struct parcel out,
                   struct parcel in);

/* Within this rank. */
int group_copy(const struct group *group, const struct element *element, const void *from, void *to,
               MPI_Count count);

#endif
