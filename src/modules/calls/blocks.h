/* How a collective's buffer is divided. */
#ifndef PVARIUM_MODULES_CALLS_BLOCKS_H
#define PVARIUM_MODULES_CALLS_BLOCKS_H

#include "mpi/pmpi.h"

/* Their datatype is the call's, unless they have their own. */
struct blocks {
    MPI_Count each;
    const int *counts;
    const MPI_Count *large_counts;
    const MPI_Datatype *datatypes;
};

#define EQUAL_BLOCKS(count) ((struct blocks){.each = (count)})
#define LISTED_BLOCKS(list) TYPED_BLOCKS(list, NULL)
#define TYPED_BLOCKS(list, types)                                                                  \
    ((struct blocks){.counts = _Generic(list, const int * : (list), default : NULL),                 \
                     .large_counts = _Generic(list, const int * : NULL, default : (list)),           \
                     .datatypes = (types)})

static inline bool blocks_are_equal(struct blocks blocks)
{
    return !blocks.counts && !blocks.large_counts;
}

static inline MPI_Count blocks_count_at(struct blocks blocks, int place)
{
    if (blocks_are_equal(blocks))
        return blocks.each;
    return blocks.counts ? blocks.counts[place] : blocks.large_counts[place];
}

/* The elements in the first `length` blocks. */
static inline MPI_Count blocks_sum(struct blocks blocks, int length)
{
    if (blocks_are_equal(blocks))
        return blocks.each * length;
    MPI_Count sum = 0;
    for (int place = 0; place < length; place++)
        sum += blocks_count_at(blocks, place) > 0 ? blocks_count_at(blocks, place) : 0;
    return sum;
}

#endif
