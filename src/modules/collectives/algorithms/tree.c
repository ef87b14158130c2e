#include "modules/collectives/algorithms/tree.h"

static int fold_child(struct partial *partial, const struct kin *kin, int child)
{
    struct parcel parcel;
    if (!partial_incoming(partial, partial_whole(partial), child, &parcel))
        return MPI_ERR_NO_MEM;
    const struct element *element = partial->task.element;
    int status = group_receive(partial->group, element->datatype, parcel);
    enum side side = element->commutes ? FROM_EITHER : child < kin->rank ? FROM_BELOW : FROM_ABOVE;
    return status == MPI_SUCCESS ? partial_fold(partial, partial_whole(partial), side) : status;
}

static int reduce(const struct group *group, const struct kin *kin, const struct task *task)
{
    struct partial partial;
    partial_begin(&partial, group, task);
    int status = MPI_SUCCESS;
    for (int i = 0; i < kin->child_count; i++)
        keep_first_error(&status, fold_child(&partial, kin, kin_child(kin, i)));
    keep_first_error(&status, kin->parent == NOBODY
                                  ? partial_deliver(&partial, partial_whole(&partial))
                                  : group_send(group, task->element->datatype,
                                               partial_outgoing(&partial, partial_whole(&partial),
                                                                kin->parent)));
    partial_end(&partial);
    return status;
}

static int broadcast(const struct group *group, const struct kin *kin, const struct task *task)
{
    MPI_Datatype datatype = task->element->datatype;
    struct parcel parcel = {task->output, task->count, kin->parent};
    int status = kin->parent == NOBODY ? MPI_SUCCESS : group_receive(group, datatype, parcel);
    for (int i = kin->child_count; i-- > 0;) {
        parcel.peer = kin_child(kin, i);
        keep_first_error(&status, group_send(group, datatype, parcel));
    }
    return status;
}

int tree_complete(const struct group *group, enum shape shape, enum tree_way way, int root,
                  const struct task *task)
{
    struct kin kin;
    kin_find(shape, group->size, root, group->rank, &kin);
    int status = way & TREE_REDUCE ? reduce(group, &kin, task) : MPI_SUCCESS;
    if (way & TREE_BCAST)
        keep_first_error(&status, broadcast(group, &kin, task));
    return status;
}

int tree_share_bytes(const struct group *group, enum tree_way way, void *bytes, size_t count)
{
    const struct element byte = {MPI_BYTE, MPI_BOR, 1, 1, 0, 1, .is_plain = true, .commutes = true};
    return tree_complete(group, SHAPE_TREE, way, 0,
                         &(struct task){&byte, (MPI_Count)count, bytes, bytes, true});
}
