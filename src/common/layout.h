/* Which ranks of a communicator share a node, and who leads each node. */
#ifndef PVARIUM_COMMON_LAYOUT_H
#define PVARIUM_COMMON_LAYOUT_H

#include <stdbool.h>

enum {
    LAYOUT_LAST = -1 /* as an offset: the last rank of each node */
};

/* Nodes are numbered in the order of their lowest ranks. */
struct layout {
    int ranks, nodes, widest;
    bool is_consecutive;
    int *node_of;
    int *by_node, *starts; /* node n has by_node[starts[n]] up to starts[n + 1], ascending */
    int **leaders;         /* by offset + 1, each made on first use */
};

/* Ranks with equal labels share a node. Labels lie in 0 .. label_limit - 1. Returns false when out
 * of memory. Clear the layout either way. */
bool layout_create(int ranks, const int *labels, int label_limit, struct layout *layout);
void layout_clear(struct layout *layout);

static inline const int *layout_members(const struct layout *layout, int node)
{
    return layout->by_node + layout->starts[node];
}

static inline int layout_node_size(const struct layout *layout, int node)
{
    return layout->starts[node + 1] - layout->starts[node];
}

/* A rank's place among those of its node. */
int layout_offset_of(const struct layout *layout, int rank);

/* The place of a node's leader. On a smaller node the offset wraps round. */
static inline int layout_leading_place(int node_size, int offset)
{
    return offset == LAYOUT_LAST ? node_size - 1 : offset % node_size;
}

/* The leader of each node. With the root's offset, the root is one of them. NULL when out of
 * memory. */
const int *layout_leaders(struct layout *layout, int offset);

#endif
