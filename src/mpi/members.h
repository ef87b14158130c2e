/* The world ranks of an MPI group. */
#ifndef PVARIUM_MPI_MEMBERS_H
#define PVARIUM_MPI_MEMBERS_H

#include "common/rankmap/rankmap.h"
#include "mpi/pmpi.h"

enum {
    MEMBER_OUTSIDE = INT_MAX /* a spawned or connected process, which has no world rank */
};

struct members {
    /* Outsiders are numbered on from `world_size`, so that they too fit the compact forms. */
    struct rankmap *map;
    int world_size, outsiders;
    /* In one of MPICH's thread communicators the ranks are threads, and `map` has their processes.
     */
    bool are_threads;
    int threads, *process_of_thread; /* none, if it is not known how many each process has */
};

/* The maps that exist now. */
struct rankmap_totals {
    uint64_t maps[RANKMAP_FORMS], bytes;
};

/* Written by members.c alone. */
extern struct rankmap_totals rankmap_totals;

/* Takes the group over. Returns false, having said so once, if it cannot be mapped. */
bool members_create(MPI_Group group, struct members *members);
void members_clear(struct members *members);

/* `threads_of` has a number for each process, or is NULL. */
void members_make_threads(struct members *members, const int *threads_of);

static inline int members_count(const struct members *members)
{
    return members->are_threads ? members->threads : rankmap_size(members->map);
}

/* A world rank, MEMBER_OUTSIDE, or a negative number if `rank` names no member. */
static inline int members_world_rank(const struct members *members, int rank)
{
    if (members->are_threads)
        rank = rank >= 0 && rank < members->threads ? members->process_of_thread[rank] : -1;
    int world_rank = rankmap_to_world(members->map, rank);
    return world_rank < members->world_size ? world_rank : MEMBER_OUTSIDE;
}

/* Writes those that have a world rank. Returns false when out of memory. */
bool members_print(const struct members *members, struct text *text);

#endif
