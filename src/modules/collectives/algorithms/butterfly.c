#include "modules/collectives/algorithms/butterfly.h"

#include "modules/collectives/algorithms/partial.h"
#include "modules/collectives/algorithms/schedules.h"

enum {
    /* Halving doubles the number of messages. Above this it wins by their size. */
    MOST_BYTES_SWAPPED_WHOLE = 16384
};

static const struct parcel nothing = {.peer = NOBODY};

static struct parcel output_parcel(const struct task *task, struct piece piece, int peer)
{
    return (struct parcel){element_at(task->element, task->output, piece.first), piece.count, peer};
}

/* Where both partners fold the same piece, they need the same order to get the same bits. */
static int swap_and_fold(struct partial *partial, struct parcel out, struct piece kept, int peer,
                         bool is_folded_twice)
{
    const struct element *element = partial->task.element;
    struct parcel in;
    if (!partial_incoming(partial, kept, peer, &in))
        return MPI_ERR_NO_MEM;
    int status = group_exchange(partial->group, element->datatype, out, in);
    enum side side = peer < partial->group->rank ? FROM_BELOW : FROM_ABOVE;
    keep_first_error(
        &status,
        partial_fold(partial, kept, element->commutes && !is_folded_twice ? FROM_EITHER : side));
    return status;
}

static int swap_wholes(struct partial *partial, const struct wings *wings)
{
    struct piece whole = partial_whole(partial);
    int status = MPI_SUCCESS;
    for (int round = 0; round < wings->rounds; round++) {
        int peer = wings->partners[round];
        struct parcel out = partial_outgoing(partial, whole, peer);
        keep_first_error(&status, swap_and_fold(partial, out, whole, peer, true));
    }
    keep_first_error(&status, partial_deliver(partial, whole));
    return status;
}

static int halve_and_double(struct partial *partial, const struct wings *wings)
{
    const struct task *task = &partial->task;
    struct piece own = partial_whole(partial), kept[MOST_ROUNDS] = {0}, given[MOST_ROUNDS] = {0};
    int status = MPI_SUCCESS, rounds = wings->rounds;
    for (int round = 0; round < rounds; round++) {
        int peer = wings->partners[round];
        struct piece lower = {own.first, own.count / 2};
        struct piece upper = {lower.first + lower.count, own.count - lower.count};
        own = kept[round] = peer > partial->group->rank ? lower : upper;
        given[round] = peer > partial->group->rank ? upper : lower;
        struct parcel out = partial_outgoing(partial, given[round], peer);
        keep_first_error(&status, swap_and_fold(partial, out, own, peer, false));
    }
    keep_first_error(&status, partial_deliver(partial, own));
    for (int round = rounds - 1; round >= 0; round--) {
        int peer = wings->partners[round];
        keep_first_error(&status, group_exchange(partial->group, task->element->datatype,
                                                 output_parcel(task, kept[round], peer),
                                                 output_parcel(task, given[round], peer)));
    }
    return status;
}

static int sit_out(const struct group *group, const struct task *task, int mate)
{
    MPI_Datatype datatype = task->element->datatype;
    int status = group_exchange(group, datatype,
                                (struct parcel){(void *)task->input, task->count, mate}, nothing);
    keep_first_error(&status, group_exchange(group, datatype, nothing,
                                             (struct parcel){task->output, task->count, mate}));
    return status;
}

int butterfly_allreduce(const struct group *group, const struct task *task)
{
    struct wings wings;
    wings_find(group->size, group->rank, &wings);
    if (wings.sits_out)
        return sit_out(group, task, wings.mate);

    struct partial partial;
    partial_begin(&partial, group, task);
    struct piece whole = partial_whole(&partial);
    int status = MPI_SUCCESS;
    if (wings.mate != NOBODY)
        status = swap_and_fold(&partial, nothing, whole, wings.mate, false);
    keep_first_error(&status, task_bytes(task) <= MOST_BYTES_SWAPPED_WHOLE
                                  ? swap_wholes(&partial, &wings)
                                  : halve_and_double(&partial, &wings));
    if (wings.mate != NOBODY)
        keep_first_error(&status, group_exchange(group, task->element->datatype,
                                                 output_parcel(task, whole, wings.mate), nothing));
    partial_end(&partial);
    return status;
}
