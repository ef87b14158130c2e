#include "modules/collectives/algorithms/tree.h"

static int start_move(struct tree_run *run)
{
    struct partial *partial = &run->partial;
    const struct kin *kin = &run->kin;
    const struct task *task = &partial->task;
    MPI_Datatype datatype = task->element->datatype;
    struct parcel parcel = {task->output, task->count, kin->parent};
    int to_parent = kin->child_count, from_parent = to_parent + 1;
    MPI_Request *request = run->blocks ? NULL : &run->request;

    run->request = MPI_REQUEST_NULL;
    if (run->move < to_parent) {
        if (!partial_incoming(partial, partial_whole(partial), kin_child(kin, run->move), &parcel))
            return MPI_ERR_NO_MEM;
    } else if (run->move > from_parent) {
        parcel.peer = kin_child(kin, run->end - 1 - run->move);
    } else if (kin->parent == NOBODY) {
        return run->move == to_parent ? partial_deliver(partial, partial_whole(partial))
                                      : MPI_SUCCESS;
    } else if (run->move == to_parent) {
        parcel = partial_outgoing(partial, partial_whole(partial), kin->parent);
    }
    if (run->move < to_parent || run->move == from_parent)
        return group_receive(partial->group, datatype, parcel, request);
    return group_send(partial->group, datatype, parcel, request);
}

static int fold_child(struct tree_run *run)
{
    enum side side = kin_child(&run->kin, run->move) < run->kin.rank ? FROM_BELOW : FROM_ABOVE;
    return partial_fold(&run->partial, partial_whole(&run->partial),
                        run->partial.task.element->commutes ? FROM_EITHER : side);
}

static void begin(struct tree_run *run, const struct group *group, enum shape shape,
                  enum tree_way way, int root, const struct task *task)
{
    partial_begin(&run->partial, group, task);
    kin_find(shape, group->size, root, group->rank, &run->kin);
    int one_way = run->kin.child_count + 1;
    run->move = way & TREE_REDUCE ? 0 : one_way;
    run->end = way & TREE_BCAST ? 2 * one_way : one_way;
    run->status = MPI_SUCCESS;
    run->move_status = start_move(run);
}

void tree_start(struct tree_run *run, const struct group *group, enum shape shape,
                enum tree_way way, int root, const struct task *task)
{
    run->blocks = false;
    begin(run, group, shape, way, root, task);
}

static bool has_moved(struct tree_run *run)
{
    int is_done = true, status = run->move_status;
    if (run->request != MPI_REQUEST_NULL)
        status = pmpi.Test(&run->request, &is_done, MPI_STATUS_IGNORE);
    if (status == MPI_SUCCESS && is_done && run->move < run->kin.child_count)
        status = fold_child(run);
    keep_first_error(&run->status, status);
    return is_done || status != MPI_SUCCESS;
}

bool tree_poll(struct tree_run *run)
{
    while (has_moved(run)) {
        if (++run->move == run->end) {
            partial_end(&run->partial);
            return true;
        }
        run->move_status = start_move(run);
    }
    return false;
}

/* With blocking calls, since MPICH raises the error of a request on MPI_COMM_WORLD. */
int tree_complete(const struct group *group, enum shape shape, enum tree_way way, int root,
                  const struct task *task)
{
    struct tree_run run;
    run.blocks = true;
    begin(&run, group, shape, way, root, task);
    tree_poll(&run);
    return run.status;
}
