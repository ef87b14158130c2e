#include "modules/collectives/algorithms/staging.h"

#include "modules/collectives/algorithms/node.h"
#include "modules/collectives/algorithms/scratch.h"

#include <limits.h>
#include <sys/param.h>

struct elements {
    const void *buffer;
    MPI_Count count;
    MPI_Datatype datatype;
};

static int convert(const struct coll_state *coll, struct elements from, struct elements to)
{
    struct address own = coll->addresses[coll->everyone.rank];
    return pmpi.Sendrecv(from.buffer, (int)from.count, from.datatype, own.rank, own.tag,
                         (void *)to.buffer, (int)to.count, to.datatype, own.rank, own.tag,
                         coll->everyone.parent, MPI_STATUS_IGNORE);
}

int staging_exchange(struct coll_state *coll, const struct order *order, const struct task *task)
{
    static const struct element byte = {.size = 1, .extent = 1, .is_plain = true};
    MPI_Count bytes = task_bytes(task), ranks = coll->everyone.size;
    char *packed = malloc((size_t)(bytes * ranks));
    if (!packed)
        return MPI_ERR_NO_MEM;
    bool gathers = order->collective == COLLECTIVE_ALLGATHER;
    MPI_Count blocks = gathers ? 1 : ranks, first = gathers ? coll->everyone.rank : 0;
    struct elements given = {order->sendbuf, blocks * order->sendcount, order->sendtype};
    if (order->sendbuf == MPI_IN_PLACE)
        given = (struct elements){element_at(task->element, task->output, first * task->count),
                                  blocks * task->count, order->datatype};
    int status =
        convert(coll, given, (struct elements){packed + first * bytes, blocks * bytes, MPI_PACKED});
    keep_first_error(&status,
                     node_run_in_memory(coll, order->collective, 0,
                                        &(struct task){&byte, bytes, packed, packed, true}));
    keep_first_error(
        &status, convert(coll, (struct elements){packed, ranks * bytes, MPI_PACKED},
                         (struct elements){task->output, ranks * task->count, order->datatype}));
    free(packed);
    return status;
}

static int copy(const struct coll_state *coll, const struct task *task, const void *from, void *to)
{
    const struct element *element = task->element;
    int status = MPI_SUCCESS;
    for (MPI_Count first = 0; first < task->count; first += INT_MAX) {
        MPI_Count count = MIN(task->count - first, INT_MAX);
        keep_first_error(
            &status,
            convert(coll,
                    (struct elements){element_at(element, from, first), count, element->datatype},
                    (struct elements){element_at(element, to, first), count, element->datatype}));
    }
    return status;
}

int staging_run(struct coll_state *coll, const struct order *order, const struct task *task,
                enum algorithm algorithm,
                int (*run)(enum algorithm, struct coll_state *, const struct order *,
                           const struct task *))
{
    struct scratch scratch;
    if (!scratch_reserve(&scratch, task->element, task->count))
        return MPI_ERR_NO_MEM;
    bool is_bcast = order->collective == COLLECTIVE_BCAST,
         is_root = order->root == coll->everyone.rank;
    int status = !is_bcast || is_root ? copy(coll, task, task->input, scratch.buffer) : MPI_SUCCESS;
    const struct task staged = {task->element, task->count, scratch.buffer, scratch.buffer,
                                task->has_output};
    keep_first_error(&status, run(algorithm, coll, order, &staged));
    if (is_bcast ? !is_root : task->has_output)
        keep_first_error(&status, copy(coll, task, scratch.buffer, task->output));
    scratch_release(&scratch);
    return status;
}
