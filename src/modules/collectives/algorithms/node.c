#include "modules/collectives/algorithms/node.h"

#include "modules/collectives/algorithms/packing.h"
#include "modules/collectives/algorithms/prefix.h"
#include "modules/collectives/algorithms/tree.h"
#include "modules/collectives/order.h"
#include "modules/collectives/variables.h"

#include <limits.h>

enum {
    /* In a scan each rank folds all before it, where the MPI library takes logarithmic time. */
    MOST_RANKS_FOR_LONG_SCANS = 4,
    MOST_BYTES_SCANNED = 8192
};

static bool suits_memory(int ranks, enum collective collective, const struct task *task)
{
    MPI_Count bytes = task_bytes(task);
    if (ranks == 1 || !pvarium_load(&coll_settings.uses_shared_memory))
        return false;
    /* Of these three, only the bytes are equal on all ranks. */
    if (collective_exchanges(collective))
        return bytes <= LARGEST_EXCHANGED_BLOCK &&
               bytes * (collective == COLLECTIVE_ALLTOALL ? ranks : 1) <= SEGMENT_BUFFER_BYTES;
    if (collective == COLLECTIVE_BCAST)
        return bytes <= pvarium_load(&coll_settings.bcast_shared_max_bytes);
    /* With an operation of the user's, each rank may lay its elements out in its own way. */
    return !task->element->has_users_op && task->element->is_plain &&
           (collective != COLLECTIVE_SCAN || ranks <= MOST_RANKS_FOR_LONG_SCANS ||
            bytes <= MOST_BYTES_SCANNED / ranks);
}

bool node_uses_memory(struct coll_state *coll, enum collective collective, const struct task *task)
{
    if (!suits_memory(coll->node.size, collective, task))
        return false;
    if (coll->segment_state == SEGMENT_UNTRIED)
        coll->segment_state =
            segment_create(&coll->node, &coll->segment) ? SEGMENT_READY : SEGMENT_LACKING;
    return coll->segment_state == SEGMENT_READY;
}

bool node_can_use_pmpi(enum collective collective, int root, const struct task *task)
{
    /* Its datatype may have a lower bound on some rank, on which the reductions of MPICH 5 and
     * Open MPI corrupt the heap. */
    if (collective != COLLECTIVE_BCAST && task->element->has_users_op)
        return false;
    return collective != COLLECTIVE_REDUCE || root == 0 || !pmpi.quirks.reduce_needs_root_0;
}

int node_bcast_packed(struct coll_state *coll, int root, const struct task *task)
{
    size_t bytes = (size_t)task_bytes(task);
    void *packed = malloc(bytes);
    if (!packed)
        return MPI_ERR_NO_MEM;
    bool is_root = coll->node.rank == root;
    int status = is_root ? packing_convert(PACK, task, packed, coll->node.parent) : MPI_SUCCESS;
    keep_first_error(&status, shared_bcast(&coll->segment, root, packed, bytes));
    if (!is_root)
        keep_first_error(&status, packing_convert(UNPACK, task, packed, coll->node.parent));
    free(packed);
    return status;
}

static int run_by_pmpi(MPI_Comm comm, enum collective collective, int root, const struct task *task)
{
    coll_count(&coll_counts.stages_by_host);
    return order_pass_to_pmpi(
        &(struct order){.collective = task->count == 0 ? COLLECTIVE_BARRIER : collective,
                        .is_large = task->count > INT_MAX,
                        .sendbuf = task_is_in_place(task) ? MPI_IN_PLACE : task->input,
                        .recvbuf = task->output,
                        .count = task->count,
                        .datatype = task->element->datatype,
                        .op = task->element->op,
                        .root = root,
                        .comm = comm});
}

static int run_by_messages(const struct group *node, enum collective collective, int root,
                           const struct task *task)
{
    coll_count(&coll_counts.stages_by_messages);
    if (collective == COLLECTIVE_SCAN)
        return prefix_inclusive(node, task);
    enum tree_way way = collective == COLLECTIVE_BCAST ? TREE_BCAST : TREE_REDUCE;
    return tree_complete(node, SHAPE_TREE, way, root, task);
}

int node_run(struct coll_state *coll, enum collective collective, int root, const struct task *task)
{
    if (coll->node.size == 1)
        return group_copy(&coll->node, task->element, task->input, task->output, task->count);
    if (node_uses_memory(coll, collective, task))
        return node_run_in_memory(coll, collective, root, task);
    if (coll->node_comm != MPI_COMM_NULL && node_can_use_pmpi(collective, root, task))
        return run_by_pmpi(coll->node_comm, collective, root, task);
    return run_by_messages(&coll->node, collective, root, task);
}
