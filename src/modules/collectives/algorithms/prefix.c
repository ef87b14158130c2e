#include "modules/collectives/algorithms/prefix.h"

#include "modules/collectives/algorithms/schedules.h"
#include "modules/collectives/algorithms/scratch.h"

/* After the round of distance d, a rank's total covers the 2d ranks that end with it. `before` is
 * NULL, or its output gets the same without the rank itself. */
static int pass_on_totals(const struct group *group, const struct task *task, void *total,
                          const struct task *before)
{
    const struct element *element = task->element;
    struct scratch inbox;
    if (!scratch_reserve(&inbox, element, task->count))
        return MPI_ERR_NO_MEM;
    int status = group_copy(group, element, task->input, total, task->count);
    for (long long distance = 1; distance < group->size; distance *= 2) {
        int to = group->rank + distance < group->size ? (int)(group->rank + distance) : NOBODY;
        int from = (int)(group->rank - distance);
        void *arrival = before && distance == 1 ? before->output : inbox.buffer;
        keep_first_error(&status, group_exchange(group, element->datatype,
                                                 (struct parcel){total, task->count, to},
                                                 (struct parcel){arrival, task->count, from}));
        if (from < 0)
            continue;
        element_fold(element, arrival, total, task->count);
        if (before && distance > 1)
            element_fold(element, arrival, before->output, task->count);
    }
    scratch_release(&inbox);
    return status;
}

int prefix_inclusive(const struct group *group, const struct task *task)
{
    return pass_on_totals(group, task, task->output, NULL);
}

int prefix_exclusive(const struct group *group, const struct task *task)
{
    struct scratch total;
    if (!scratch_reserve(&total, task->element, task->count))
        return MPI_ERR_NO_MEM;
    int status = pass_on_totals(group, task, total.buffer, task);
    scratch_release(&total);
    return status;
}
