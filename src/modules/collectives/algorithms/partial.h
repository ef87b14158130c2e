/* A rank's result so far in a reduction by messages. MPI_Reduce_local leaves its result in the
 * higher operand, so the value moves between buffers and is seldom copied. */
#ifndef PVARIUM_MODULES_COLLECTIVES_ALGORITHMS_PARTIAL_H
#define PVARIUM_MODULES_COLLECTIVES_ALGORITHMS_PARTIAL_H

#include "modules/collectives/algorithms/group.h"
#include "modules/collectives/algorithms/scratch.h"

struct piece {
    MPI_Count first, count;
};

enum side {
    FROM_BELOW,
    FROM_ABOVE,
    FROM_EITHER /* whichever saves a copy */
};

/* It points into itself, so it cannot be moved. */
struct partial {
    const struct group *group;
    struct task task;
    int holder; /* of the value: a place in `buffers`, or -1 for the input */
    int buffer_count, scratch_count;
    void *buffers[2];
    struct scratch scratches[2];
};

void partial_begin(struct partial *partial, const struct group *group, const struct task *task);
void partial_end(struct partial *partial);

static inline struct piece partial_whole(const struct partial *partial)
{
    return (struct piece){0, partial->task.count};
}

struct parcel partial_outgoing(const struct partial *partial, struct piece piece, int peer);

/* Where a peer's value is to arrive, for partial_fold. Returns false when out of memory. */
bool partial_incoming(struct partial *partial, struct piece piece, int peer, struct parcel *parcel);

/* Afterwards the value is good only within the piece. */
int partial_fold(struct partial *partial, struct piece piece, enum side side);

/* Moves the value to the output. */
int partial_deliver(const struct partial *partial, struct piece piece);

#endif
