/* Whom a rank talks to in a star, a tree and a butterfly. Each step joins two adjacent runs of
 * ranks, so an operation that does not commute keeps rank order, for any root. */
#ifndef PVARIUM_MODULES_COLLECTIVES_ALGORITHMS_SCHEDULES_H
#define PVARIUM_MODULES_COLLECTIVES_ALGORITHMS_SCHEDULES_H

#include <stdbool.h>

enum {
    NOBODY = -1,
    MOST_ROUNDS = 31
};

enum shape {
    SHAPE_STAR,
    SHAPE_TREE /* binomial */
};

struct kin {
    enum shape shape;
    int size, rank;
    int parent; /* NOBODY at the root */
    int child_count, tree_children[MOST_ROUNDS];
};

void kin_find(enum shape shape, int size, int root, int rank, struct kin *kin);

/* In the order in which their results are joined. */
int kin_child(const struct kin *kin, int index);

/* Beyond a power of two, the lowest ranks first pair off, and one of each pair sits out. */
struct wings {
    int mate; /* or NOBODY */
    bool sits_out;
    int rounds, partners[MOST_ROUNDS];
};

void wings_find(int size, int rank, struct wings *wings);

#endif
