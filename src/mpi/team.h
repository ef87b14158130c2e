/* pvarium's own collectives: binomial trees over some ranks of a private communicator. They are not
 * the MPI library's, for which the user may have forced an algorithm that fails on one number. A
 * rank in trouble still sends and receives, so none is left waiting. */
#ifndef PVARIUM_MPI_TEAM_H
#define PVARIUM_MPI_TEAM_H

#include "common/buffer.h"
#include "mpi/pmpi.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

struct team {
    MPI_Comm comm;
    const int *members; /* ascending ranks, or NULL for all */
    int size, place;
};

struct team team_of(MPI_Comm comm);

/* Its operations send nothing. */
#define TEAM_OF_ONE ((struct team){.size = 1})

/* Whether all members are present. Only those that are take part, and each exchanges messages only
 * with neighbours in the tree that are too. `is_top` becomes whether this one has no parent that
 * is. */
bool team_is_whole(struct team team, bool (*is_present)(int place), bool *is_top);

enum {
    TEAM_MOST_NUMBERS = 128
};

enum team_operation {
    TEAM_LEAST,
    TEAM_SUM,
    TEAM_COMMON_BITS
};

/* Leaves the results with all members. It allocates nothing, and is a barrier, as are the next
 * four. */
void team_reduce(struct team team, int64_t *numbers, int count, enum team_operation operation);

int64_t team_least(struct team team, int64_t number);
unsigned team_common_bits(struct team team, unsigned bits);
bool team_all_agree(struct team team, bool yes);

/* Gives all members the data of those that have it, which must be the same and fit the numbers. */
void team_spread(struct team team, void *data, size_t size, bool has_data);

#define TEAM_CAN_SPREAD(type)                                                                      \
    _Static_assert(sizeof(type) <= TEAM_MOST_NUMBERS * sizeof(int64_t), #type " is too large")

/* Each member merges what later ones have, in their order, and then encodes the whole for an
 * earlier one. What is lost on the way arrives as no bytes. */
struct gathering {
    void (*merge)(struct bytes later, void *context);
    void (*encode)(struct buffer *buffer, void *context);
    void *context;
};

void team_gather(struct team team, struct gathering gathering);

#endif
