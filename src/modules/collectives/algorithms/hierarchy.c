#include "modules/collectives/algorithms/hierarchy.h"

#include "modules/collectives/algorithms/butterfly.h"
#include "modules/collectives/algorithms/node.h"
#include "modules/collectives/algorithms/prefix.h"
#include "modules/collectives/algorithms/tree.h"

struct leadership {
    int place; /* of this node's leader */
    bool is_leader;
    struct group leaders; /* its rank is this node's number, and only a leader has its members */
};

static bool find_leaders(struct coll_state *coll, int offset, struct leadership *found)
{
    struct layout *layout = &coll->layout;
    found->place = layout_leading_place(coll->node.size, offset);
    found->is_leader = found->place == coll->node.rank;
    found->leaders =
        (struct group){.parent = coll->everyone.parent,
                       .addresses = coll->addresses,
                       .members = found->is_leader ? layout_leaders(layout, offset) : NULL,
                       .size = layout->nodes,
                       .rank = layout->node_of[coll->everyone.rank]};
    return !found->is_leader || found->leaders.members;
}

int hierarchy_bcast(struct coll_state *coll, int root, bool is_root_node_first,
                    const struct task *task)
{
    struct leadership top;
    if (!find_leaders(coll, layout_offset_of(&coll->layout, root), &top))
        return MPI_ERR_NO_MEM;
    int root_node = coll->layout.node_of[root], status = MPI_SUCCESS;
    bool goes_first = is_root_node_first && top.leaders.rank == root_node;
    if (goes_first)
        status = node_run(coll, COLLECTIVE_BCAST, top.place, task);
    if (top.is_leader)
        keep_first_error(&status,
                         tree_complete(&top.leaders, SHAPE_TREE, TREE_BCAST, root_node, task));
    if (!goes_first)
        keep_first_error(&status, node_run(coll, COLLECTIVE_BCAST, top.place, task));
    return status;
}

static int reduce_as_leader(struct coll_state *coll, const struct leadership *top, int root,
                            const struct task *task, void *node_total)
{
    struct task on_node = {task->element, task->count, task->input, node_total, true};
    struct task among_nodes = task_in_place(task, node_total);
    int status = node_run(coll, COLLECTIVE_REDUCE, top->place, &on_node);
    keep_first_error(&status, tree_complete(&top->leaders, SHAPE_TREE, TREE_REDUCE,
                                            coll->layout.node_of[root], &among_nodes));
    return status;
}

int hierarchy_reduce(struct coll_state *coll, int root, const struct task *task)
{
    struct leadership top;
    if (!find_leaders(coll, layout_offset_of(&coll->layout, root), &top))
        return MPI_ERR_NO_MEM;
    if (!top.is_leader)
        return node_run(coll, COLLECTIVE_REDUCE, top.place, task);
    if (task->has_output)
        return reduce_as_leader(coll, &top, root, task, task->output);
    struct scratch total;
    if (!scratch_reserve(&total, task->element, task->count))
        return MPI_ERR_NO_MEM;
    int status = reduce_as_leader(coll, &top, root, task, total.buffer);
    scratch_release(&total);
    return status;
}

int hierarchy_allreduce(struct coll_state *coll, const struct task *task)
{
    struct leadership top;
    if (!find_leaders(coll, 0, &top))
        return MPI_ERR_NO_MEM;
    struct task to_leader = *task, result = task_in_place(task, task->output);
    to_leader.has_output = top.is_leader;
    int status = node_run(coll, COLLECTIVE_REDUCE, top.place, &to_leader);
    if (top.is_leader)
        keep_first_error(&status, butterfly_allreduce(&top.leaders, &result));
    keep_first_error(&status, node_run(coll, COLLECTIVE_BCAST, top.place, &result));
    return status;
}

/* The last rank of a node leads it, since its own result is the node's total. */
int hierarchy_scan(struct coll_state *coll, const struct task *task)
{
    struct leadership top;
    struct scratch before;
    if (!find_leaders(coll, LAYOUT_LAST, &top) ||
        !scratch_reserve(&before, task->element, task->count))
        return MPI_ERR_NO_MEM;
    struct task among_nodes = {task->element, task->count, task->output, before.buffer, true};
    struct task on_node = task_in_place(task, before.buffer);
    int status = node_run(coll, COLLECTIVE_SCAN, 0, task);
    if (top.is_leader)
        keep_first_error(&status, prefix_exclusive(&top.leaders, &among_nodes));
    if (top.leaders.rank > 0) {
        keep_first_error(&status, node_run(coll, COLLECTIVE_BCAST, top.place, &on_node));
        element_fold(task->element, before.buffer, task->output, task->count);
    }
    scratch_release(&before);
    return status;
}
