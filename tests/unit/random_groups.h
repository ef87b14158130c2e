/* Seeded lists of distinct ranks, in shapes that call for each form of rank map. */
#ifndef PVARIUM_TESTS_RANDOM_GROUPS_H
#define PVARIUM_TESTS_RANDOM_GROUPS_H

#include "unit.h"

static inline int random_stride(int limit, int *ranks)
{
    int size = 0, stride = (1 + random_below(7)) * (random_below(2) ? 1 : -1);
    for (int rank = random_below(limit); rank >= 0 && rank < limit; rank += stride)
        ranks[size++] = rank;
    return size;
}

/* Blocks of consecutive ranks, from the highest block down. */
static inline int random_blocks(int limit, int *ranks)
{
    int size = 0;
    for (int end = limit; end > 0;) {
        int begin = end - 1 - random_below(end);
        for (int rank = begin + random_below(2); rank < end; rank++)
            ranks[size++] = rank;
        end = begin;
    }
    return size;
}

static inline int random_subset(int limit, int *ranks)
{
    int size = 0, one_in = 1 + random_below(random_below(2) ? 4 : 200);
    for (int rank = 0; rank < limit; rank++)
        if (random_below(one_in) == 0)
            ranks[size++] = rank;
    return size;
}

static inline int random_order(int limit, int *ranks)
{
    int size = random_subset(limit, ranks);
    for (int i = 1; i < size; i++) {
        int other = random_below(i + 1), moved = ranks[i];
        ranks[i] = ranks[other];
        ranks[other] = moved;
    }
    return size;
}

/* Writes ranks below `limit`, and returns how many. */
static inline int random_group(int limit, int *ranks)
{
    static int (*const shapes[])(int, int *) = {random_stride, random_blocks, random_subset,
                                                random_order};
    return limit > 0 ? shapes[random_below(4)](limit, ranks) : 0;
}

#endif
