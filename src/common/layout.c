#include "common/layout.h"

#include <stdlib.h>

static bool number_nodes(struct layout *layout, const int *labels, int label_limit)
{
    int *ordinals = calloc((size_t)label_limit, sizeof *ordinals); /* 0 until the label is met */
    if (!ordinals)
        return false;
    for (int rank = 0; rank < layout->ranks; rank++) {
        int *ordinal = &ordinals[labels[rank]];
        if (*ordinal == 0)
            *ordinal = ++layout->nodes;
        layout->node_of[rank] = *ordinal - 1;
        layout->is_consecutive &= *ordinal == layout->nodes;
    }
    free(ordinals);
    return true;
}

static void sort_by_node(struct layout *layout)
{
    int *starts = layout->starts;
    for (int rank = 0; rank < layout->ranks; rank++)
        if (++starts[layout->node_of[rank]] > layout->widest)
            layout->widest++;
    for (int node = 1; node <= layout->nodes; node++)
        starts[node] += starts[node - 1];
    for (int rank = layout->ranks - 1; rank >= 0; rank--)
        layout->by_node[--starts[layout->node_of[rank]]] = rank;
}

bool layout_create(int ranks, const int *labels, int label_limit, struct layout *layout)
{
    *layout = (struct layout){.ranks = ranks,
                              .is_consecutive = true,
                              .node_of = calloc((size_t)ranks, sizeof(int)),
                              .by_node = calloc((size_t)ranks, sizeof(int))};
    if (!layout->node_of || !layout->by_node || !number_nodes(layout, labels, label_limit))
        return false;
    layout->starts = calloc((size_t)layout->nodes + 1, sizeof(int));
    if (!layout->starts)
        return false;
    sort_by_node(layout);
    layout->leaders = calloc((size_t)layout->widest + 1, sizeof *layout->leaders);
    return layout->leaders != NULL;
}

void layout_clear(struct layout *layout)
{
    for (int i = 0; layout->leaders && i <= layout->widest; i++)
        free(layout->leaders[i]);
    free(layout->leaders);
    free(layout->starts);
    free(layout->by_node);
    free(layout->node_of);
    *layout = (struct layout){0};
}

int layout_offset_of(const struct layout *layout, int rank)
{
    int node = layout->node_of[rank], low = 0;
    const int *members = layout_members(layout, node);
    for (int high = layout_node_size(layout, node) - 1; low < high;) {
        int middle = low + (high - low) / 2;
        if (members[middle] < rank)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

const int *layout_leaders(struct layout *layout, int offset)
{
    int **cached = &layout->leaders[offset + 1];
    if (*cached)
        return *cached;
    *cached = calloc((size_t)layout->nodes, sizeof **cached);
    for (int node = 0; *cached && node < layout->nodes; node++) {
        int place = layout_leading_place(layout_node_size(layout, node), offset);
        (*cached)[node] = layout_members(layout, node)[place];
    }
    return *cached;
}
