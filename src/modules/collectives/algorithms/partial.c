#include "modules/collectives/algorithms/partial.h"

enum {
    INPUT = -1
};

void partial_begin(struct partial *partial, const struct group *group, const struct task *task)
{
    partial->group = group;
    partial->task = *task;
    partial->holder = task_is_in_place(task) ? 0 : INPUT;
    partial->buffers[0] = task->output;
    partial->buffer_count = task->has_output;
    partial->scratch_count = 0;
}

void partial_end(struct partial *partial)
{
    for (int i = 0; i < partial->scratch_count; i++)
        scratch_release(&partial->scratches[i]);
}

static bool provide(struct partial *partial, int place)
{
    if (place < partial->buffer_count)
        return true;
    struct scratch *scratch = &partial->scratches[partial->scratch_count];
    if (!scratch_reserve(scratch, partial->task.element, partial->task.count))
        return false;
    partial->scratch_count++;
    partial->buffers[partial->buffer_count++] = scratch->buffer;
    return true;
}

static void *piece_in(const struct partial *partial, int place, struct piece piece)
{
    const void *buffer = place == INPUT ? partial->task.input : partial->buffers[place];
    return element_at(partial->task.element, buffer, piece.first);
}

static int inbox_of(const struct partial *partial)
{
    return partial->holder == 0 ? 1 : 0;
}

struct parcel partial_outgoing(const struct partial *partial, struct piece piece, int peer)
{
    return (struct parcel){piece_in(partial, partial->holder, piece), piece.count, peer};
}

bool partial_incoming(struct partial *partial, struct piece piece, int peer, struct parcel *parcel)
{
    if (!provide(partial, inbox_of(partial)))
        return false;
    *parcel = (struct parcel){piece_in(partial, inbox_of(partial), piece), piece.count, peer};
    return true;
}

static int copy_value(const struct partial *partial, int place, struct piece piece)
{
    return group_copy(partial->group, partial->task.element,
                      piece_in(partial, partial->holder, piece), piece_in(partial, place, piece),
                      piece.count);
}

int partial_fold(struct partial *partial, struct piece piece, enum side side)
{
    int inbox = inbox_of(partial), status = MPI_SUCCESS;
    if (side == FROM_EITHER)
        side = partial->holder == INPUT ? FROM_ABOVE : FROM_BELOW;
    if (side == FROM_BELOW && partial->holder == INPUT) {
        if (!provide(partial, 1))
            return MPI_ERR_NO_MEM;
        status = copy_value(partial, 1, piece);
        partial->holder = 1;
    }
    int lower = side == FROM_BELOW ? inbox : partial->holder;
    if (side == FROM_ABOVE)
        partial->holder = inbox;
    element_fold(partial->task.element, piece_in(partial, lower, piece),
                 piece_in(partial, partial->holder, piece), piece.count);
    return status;
}

int partial_deliver(const struct partial *partial, struct piece piece)
{
    return copy_value(partial, 0, piece);
}
