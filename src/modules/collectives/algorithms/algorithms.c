#include "modules/collectives/algorithms/algorithms.h"

#include "modules/collectives/algorithms/butterfly.h"
#include "modules/collectives/algorithms/hierarchy.h"
#include "modules/collectives/algorithms/node.h"
#include "modules/collectives/algorithms/staging.h"
#include "modules/collectives/algorithms/tree.h"
#include "modules/collectives/gpu.h"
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

static bool is_one_stage(enum algorithm algorithm, const struct coll_state *coll)
{
    return (algorithm == ALGORITHM_HIERARCHICAL || algorithm == ALGORITHM_ROOT_NODE_FIRST) &&
           coll->layout.nodes == 1;
}

static int run_on_buffers(enum algorithm algorithm, struct coll_state *coll,
                          const struct order *order, const struct task *task)
{
    if (is_one_stage(algorithm, coll) && node_uses_memory(coll, order->collective, task))
        return node_run_in_memory(coll, order->collective, order->root, task);
    if (order->collective == COLLECTIVE_BCAST)
        return hierarchy_bcast(coll, order->root, algorithm == ALGORITHM_ROOT_NODE_FIRST, task);
    return reduce_in_segments(algorithm, coll, order, task);
}

int algorithm_run(enum algorithm algorithm, struct coll_state *coll, const struct order *order,
                  const struct task *task)
{
    enum collective collective = order->collective;
    if (collective != COLLECTIVE_BARRIER && task_bytes(task) == 0)
        return MPI_SUCCESS;
    bool is_in_memory = is_one_stage(algorithm, coll) && node_uses_memory(coll, collective, task);
    if (is_one_stage(algorithm, coll) && !is_in_memory &&
        node_can_use_pmpi(collective, order->root, task)) {
        coll_count(&coll_counts.stages_by_host);
        return order_pass_to_pmpi(order);
    }
    /* The others may not have heard yet that this rank has loaded a GPU runtime. */
    bool may_touch = collective == COLLECTIVE_BARRIER || !gpu_has_runtime();
    bool is_plain = may_touch && task->element->is_plain && order_is_symmetric(order);
    if (is_in_memory && is_plain && task->element->is_predefined)
        coll_cache_set(&coll->cache, order, algorithm, task->element);
    int status = collective_exchanges(collective) && !is_plain ? staging_exchange(coll, order, task)
                 : may_touch ? run_on_buffers(algorithm, coll, order, task)
                             : staging_run(coll, order, task, algorithm, run_on_buffers);
    return algorithm_raise(order->comm, status);
}
