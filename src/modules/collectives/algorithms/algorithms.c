#include "modules/collectives/algorithms/algorithms.h"

#include "modules/collectives/algorithms/butterfly.h"
#include "modules/collectives/algorithms/hierarchy.h"
#include "modules/collectives/algorithms/node.h"
#include "modules/collectives/algorithms/tree.h"
#include "modules/collectives/variables.h"

#include <sys/param.h>

enum {
    /* Bounds a reduction's scratch memory, and keeps its counts within an int. */
    SEGMENT_BYTES = 4 << 20
};

static int reduce_segment(enum algorithm algorithm, struct coll_state *coll,
                          const struct order *order, const struct task *task)
{
    bool is_rooted = order->collective == COLLECTIVE_REDUCE;
    if (algorithm == ALGORITHM_BUTTERFLY)
        return butterfly_allreduce(&coll->everyone, task);
    if (algorithm != ALGORITHM_HIERARCHICAL)
        return tree_complete(&coll->everyone, algorithm == ALGORITHM_STAR ? SHAPE_STAR : SHAPE_TREE,
                             is_rooted ? TREE_REDUCE : TREE_ALLREDUCE, order->root, task);
    if (order->collective == COLLECTIVE_SCAN)
        return hierarchy_scan(coll, task);
    return is_rooted ? hierarchy_reduce(coll, order->root, task) : hierarchy_allreduce(coll, task);
}

static int reduce_in_segments(enum algorithm algorithm, struct coll_state *coll,
                              const struct order *order, const struct task *task)
{
    if (task_bytes(task) <= SEGMENT_BYTES)
        return reduce_segment(algorithm, coll, order, task);
    const struct element *element = task->element;
    MPI_Count most = (SEGMENT_BYTES + element->size - 1) / element->size;
    int status = MPI_SUCCESS;
    for (MPI_Count first = 0; first < task->count; first += most) {
        struct task segment = {element, MIN(task->count - first, most),
                               element_at(element, task->input, first),
                               element_at(element, task->output, first), task->has_output};
        keep_first_error(&status, reduce_segment(algorithm, coll, order, &segment));
    }
    return status;
}

int algorithm_run(enum algorithm algorithm, struct coll_state *coll, const struct order *order,
                  const struct task *task)
{
    enum collective collective = order->collective;
    if (collective != COLLECTIVE_BARRIER && task_bytes(task) == 0)
        return MPI_SUCCESS;
    bool is_root_node_first = algorithm == ALGORITHM_ROOT_NODE_FIRST;
    bool is_one_stage =
        (algorithm == ALGORITHM_HIERARCHICAL || is_root_node_first) && coll->layout.nodes == 1;
    bool is_in_memory = is_one_stage && node_uses_memory(coll, collective, task);
    if (is_one_stage && !is_in_memory && node_can_use_pmpi(collective, order->root, task)) {
        coll_count(&coll_counts.stages_by_host);
        return order_pass_to_pmpi(order);
    }
    if (is_in_memory && task->element->is_plain && !task->element->has_users_op)
        coll_cache_set(&coll->cache, order, algorithm, task->element);

    int status;
    if (is_in_memory)
        status = node_run_in_memory(coll, collective, order->root, task);
    else if (collective == COLLECTIVE_BCAST)
        status = hierarchy_bcast(coll, order->root, is_root_node_first, task);
    else
        status = reduce_in_segments(algorithm, coll, order, task);
    return algorithm_raise(order->comm, status);
}
