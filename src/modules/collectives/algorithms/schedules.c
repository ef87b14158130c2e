#include "modules/collectives/algorithms/schedules.h"

/* Aligned blocks double in each round. A block is headed by the root, or else by its first rank. */
static int head_of_block(unsigned rank, unsigned length, int root)
{
    unsigned first = rank & ~(length - 1);
    return ((unsigned)root & ~(length - 1)) == first ? root : (int)first;
}

static void find_in_tree(int root, struct kin *kin)
{
    unsigned rank = (unsigned)kin->rank;
    for (unsigned length = 1; length < (unsigned)kin->size; length *= 2) {
        int other = head_of_block(rank ^ length, length, root);
        if (other >= kin->size)
            continue;
        if (head_of_block(rank, 2 * length, root) != kin->rank) {
            kin->parent = other;
            return;
        }
        kin->tree_children[kin->child_count++] = other;
    }
}

void kin_find(enum shape shape, int size, int root, int rank, struct kin *kin)
{
    kin->shape = shape;
    kin->size = size;
    kin->rank = rank;
    kin->parent = NOBODY;
    kin->child_count = 0;
    if (shape == SHAPE_TREE)
        find_in_tree(root, kin);
    else if (rank == root)
        kin->child_count = size - 1;
    else
        kin->parent = root;
}

int kin_child(const struct kin *kin, int index)
{
    if (kin->shape == SHAPE_TREE)
        return kin->tree_children[index];
    int above = kin->size - 1 - kin->rank;
    return index < above ? kin->rank + 1 + index : kin->size - 2 - index;
}

void wings_find(int size, int rank, struct wings *wings)
{
    int rounds = MOST_ROUNDS - __builtin_clz((unsigned)size), pairs = size - (1 << rounds);
    bool is_paired = rank / 2 < pairs;
    wings->mate = is_paired ? rank ^ 1 : NOBODY;
    wings->sits_out = is_paired && rank % 2 == 0;
    wings->rounds = wings->sits_out ? 0 : rounds;
    int place = is_paired ? rank / 2 : rank - pairs;
    for (int round = 0; round < wings->rounds; round++) {
        int other = place ^ 1 << round;
        wings->partners[round] = other < pairs ? 2 * other + 1 : other + pairs;
    }
}
